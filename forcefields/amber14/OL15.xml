<!--
DNA. Zgarbova et al., J. Chem. Theory Comput. 11, 5723 (2015) and 9, 2339 (2013), and Krepl et al., the same
journal, 8, 2506 (2012), on Perez et al., Biophys. J. 92, 3817 (2007) and Cornell et al., J. Am. Chem. Soc. 117,
5179 (1995). Written by tools/make_amber14.py from the figures of AmberTools 17, as OpenMM tabulates them. Units are
nm, rad, Da, kJ/mol and e.
-->
<ForceField>
 <AtomTypes>
  <Type name="DNA-C" class="C" element="C" mass="12.01"/>
  <Type name="DNA-CA" class="CA" element="C" mass="12.01"/>
  <Type name="DNA-CB" class="CB" element="C" mass="12.01"/>
  <Type name="DNA-CK" class="CK" element="C" mass="12.01"/>
  <Type name="DNA-CM" class="CM" element="C" mass="12.01"/>
  <Type name="DNA-CQ" class="CQ" element="C" mass="12.01"/>
  <Type name="DNA-CT" class="CT" element="C" mass="12.01"/>
  <Type name="DNA-H" class="H" element="H" mass="1.008"/>
  <Type name="DNA-HC" class="HC" element="H" mass="1.008"/>
  <Type name="DNA-H1" class="H1" element="H" mass="1.008"/>
  <Type name="DNA-H2" class="H2" element="H" mass="1.008"/>
  <Type name="DNA-HA" class="HA" element="H" mass="1.008"/>
  <Type name="DNA-H4" class="H4" element="H" mass="1.008"/>
  <Type name="DNA-H5" class="H5" element="H" mass="1.008"/>
  <Type name="DNA-HO" class="HO" element="H" mass="1.008"/>
  <Type name="DNA-NA" class="NA" element="N" mass="14.01"/>
  <Type name="DNA-NB" class="NB" element="N" mass="14.01"/>
  <Type name="DNA-NC" class="NC" element="N" mass="14.01"/>
  <Type name="DNA-N2" class="N2" element="N" mass="14.01"/>
  <Type name="DNA-N*" class="N*" element="N" mass="14.01"/>
  <Type name="DNA-O" class="O" element="O" mass="16.0"/>
  <Type name="DNA-O2" class="O2" element="O" mass="16.0"/>
  <Type name="DNA-OH" class="OH" element="O" mass="16.0"/>
  <Type name="DNA-OS" class="OS" element="O" mass="16.0"/>
  <Type name="DNA-P" class="P" element="P" mass="30.97"/>
  <Type name="DNA-C7" class="C7" element="C" mass="12.01"/>
  <Type name="DNA-C2" class="C2" element="C" mass="12.01"/>
  <Type name="DNA-C1" class="C1" element="C" mass="12.01"/>
  <Type name="DNA-CJ" class="CJ" element="C" mass="12.01"/>
 </AtomTypes>
 <NonbondedForce coulomb14scale="0.8333333333333334" lj14scale="0.5">
  <UseAttributeFromResidue name="charge"/>
  <Atom type="DNA-C" epsilon="0.359824" sigma="0.33996695084235"/>
  <Atom type="DNA-CA" epsilon="0.359824" sigma="0.33996695084235"/>
  <Atom type="DNA-CB" epsilon="0.359824" sigma="0.33996695084235"/>
  <Atom type="DNA-CK" epsilon="0.359824" sigma="0.33996695084235"/>
  <Atom type="DNA-CM" epsilon="0.359824" sigma="0.33996695084235"/>
  <Atom type="DNA-CQ" epsilon="0.359824" sigma="0.33996695084235"/>
  <Atom type="DNA-CT" epsilon="0.4577296" sigma="0.33996695084235"/>
  <Atom type="DNA-H" epsilon="0.0656888" sigma="0.10690784617684"/>
  <Atom type="DNA-HC" epsilon="0.0656888" sigma="0.26495327877494"/>
  <Atom type="DNA-H1" epsilon="0.0656888" sigma="0.24713530441213"/>
  <Atom type="DNA-H2" epsilon="0.0656888" sigma="0.22931733004932"/>
  <Atom type="DNA-HA" epsilon="0.06276" sigma="0.25996424595335"/>
  <Atom type="DNA-H4" epsilon="0.06276" sigma="0.25105525877195"/>
  <Atom type="DNA-H5" epsilon="0.06276" sigma="0.24214627159054"/>
  <Atom type="DNA-HO" epsilon="0" sigma="1"/>
  <Atom type="DNA-NA" epsilon="0.71128" sigma="0.3249998523776"/>
  <Atom type="DNA-NB" epsilon="0.71128" sigma="0.3249998523776"/>
  <Atom type="DNA-NC" epsilon="0.71128" sigma="0.3249998523776"/>
  <Atom type="DNA-N2" epsilon="0.71128" sigma="0.3249998523776"/>
  <Atom type="DNA-N*" epsilon="0.71128" sigma="0.3249998523776"/>
  <Atom type="DNA-O" epsilon="0.87864" sigma="0.29599219011495"/>
  <Atom type="DNA-O2" epsilon="0.87864" sigma="0.29599219011495"/>
  <Atom type="DNA-OH" epsilon="0.8803136" sigma="0.3066473387839"/>
  <Atom type="DNA-OS" epsilon="0.71128" sigma="0.30000123434658"/>
  <Atom type="DNA-P" epsilon="0.8368" sigma="0.37417746161894"/>
  <Atom type="DNA-C7" epsilon="0.4577296" sigma="0.33996695084235"/>
  <Atom type="DNA-C2" epsilon="0.359824" sigma="0.33996695084235"/>
  <Atom type="DNA-C1" epsilon="0.359824" sigma="0.33996695084235"/>
  <Atom type="DNA-CJ" epsilon="0.4577296" sigma="0.33996695084235"/>
 </NonbondedForce>
 <HarmonicBondForce>
  <Bond type1="DNA-C" type2="DNA-C" k="259408" length="0.1525"/>
  <Bond type1="DNA-C" type2="DNA-CA" k="392459.2" length="0.1409"/>
  <Bond type1="DNA-C" type2="DNA-CB" k="374049.6" length="0.1419"/>
  <Bond type1="DNA-C" type2="DNA-CM" k="343088" length="0.1444"/>
  <Bond type1="DNA-C" type2="DNA-CT" k="265265.6" length="0.1522"/>
  <Bond type1="DNA-C" type2="DNA-N*" k="354803.2" length="0.1383"/>
  <Bond type1="DNA-C" type2="DNA-NA" k="349782.4" length="0.1388"/>
  <Bond type1="DNA-C" type2="DNA-NC" k="382417.6" length="0.1358"/>
  <Bond type1="DNA-C" type2="DNA-O" k="476976" length="0.1229"/>
  <Bond type1="DNA-C" type2="DNA-O2" k="548940.8" length="0.125"/>
  <Bond type1="DNA-C" type2="DNA-OH" k="376560" length="0.1364"/>
  <Bond type1="DNA-C" type2="DNA-OS" k="376560" length="0.1323"/>
  <Bond type1="DNA-C" type2="DNA-H4" k="307105.6" length="0.108"/>
  <Bond type1="DNA-C" type2="DNA-H5" k="307105.6" length="0.108"/>
  <Bond type1="DNA-CA" type2="DNA-CA" k="392459.2" length="0.14"/>
  <Bond type1="DNA-CA" type2="DNA-CB" k="392459.2" length="0.1404"/>
  <Bond type1="DNA-CA" type2="DNA-CM" k="357313.6" length="0.1433"/>
  <Bond type1="DNA-CA" type2="DNA-CT" k="265265.6" length="0.151"/>
  <Bond type1="DNA-CA" type2="DNA-HA" k="307105.6" length="0.108"/>
  <Bond type1="DNA-CA" type2="DNA-H4" k="307105.6" length="0.108"/>
  <Bond type1="DNA-CA" type2="DNA-N2" k="402500.8" length="0.134"/>
  <Bond type1="DNA-CA" type2="DNA-NA" k="357313.6" length="0.1381"/>
  <Bond type1="DNA-CA" type2="DNA-NC" k="404174.4" length="0.1339"/>
  <Bond type1="DNA-CA" type2="DNA-OH" k="376560" length="0.1364"/>
  <Bond type1="DNA-CB" type2="DNA-CB" k="435136" length="0.137"/>
  <Bond type1="DNA-CB" type2="DNA-N*" k="364844.8" length="0.1374"/>
  <Bond type1="DNA-CB" type2="DNA-NB" k="346435.2" length="0.1391"/>
  <Bond type1="DNA-CB" type2="DNA-NC" k="385764.8" length="0.1354"/>
  <Bond type1="DNA-CK" type2="DNA-H5" k="307105.6" length="0.108"/>
  <Bond type1="DNA-CK" type2="DNA-N*" k="368192" length="0.1371"/>
  <Bond type1="DNA-CK" type2="DNA-NB" k="442667.2" length="0.1304"/>
  <Bond type1="DNA-CM" type2="DNA-CM" k="459403.2" length="0.135"/>
  <Bond type1="DNA-CM" type2="DNA-CT" k="265265.6" length="0.151"/>
  <Bond type1="DNA-CM" type2="DNA-HA" k="307105.6" length="0.108"/>
  <Bond type1="DNA-CM" type2="DNA-H4" k="307105.6" length="0.108"/>
  <Bond type1="DNA-CM" type2="DNA-H5" k="307105.6" length="0.108"/>
  <Bond type1="DNA-CM" type2="DNA-N*" k="374886.4" length="0.1365"/>
  <Bond type1="DNA-CM" type2="DNA-OS" k="401664" length="0.124"/>
  <Bond type1="DNA-CQ" type2="DNA-H5" k="307105.6" length="0.108"/>
  <Bond type1="DNA-CQ" type2="DNA-NC" k="420073.6" length="0.1324"/>
  <Bond type1="DNA-CT" type2="DNA-CT" k="259408" length="0.1526"/>
  <Bond type1="DNA-CT" type2="DNA-HC" k="284512" length="0.109"/>
  <Bond type1="DNA-CT" type2="DNA-H1" k="284512" length="0.109"/>
  <Bond type1="DNA-CT" type2="DNA-H2" k="284512" length="0.109"/>
  <Bond type1="DNA-CT" type2="DNA-N*" k="282001.6" length="0.1475"/>
  <Bond type1="DNA-CT" type2="DNA-N2" k="282001.6" length="0.1463"/>
  <Bond type1="DNA-CT" type2="DNA-OH" k="267776" length="0.141"/>
  <Bond type1="DNA-CT" type2="DNA-OS" k="267776" length="0.141"/>
  <Bond type1="DNA-O2" type2="DNA-P" k="439320" length="0.148"/>
  <Bond type1="DNA-OH" type2="DNA-P" k="192464" length="0.161"/>
  <Bond type1="DNA-OS" type2="DNA-P" k="192464" length="0.161"/>
  <Bond type1="DNA-NA" type2="DNA-P" k="209200" length="0.184"/>
  <Bond type1="DNA-H" type2="DNA-N2" k="363171.2" length="0.101"/>
  <Bond type1="DNA-H" type2="DNA-N*" k="363171.2" length="0.101"/>
  <Bond type1="DNA-H" type2="DNA-NA" k="363171.2" length="0.101"/>
  <Bond type1="DNA-HO" type2="DNA-OH" k="462750.4" length="0.096"/>
  <Bond type1="DNA-HO" type2="DNA-OS" k="462750.4" length="0.096"/>
  <Bond type1="DNA-C7" type2="DNA-CT" k="259408" length="0.1526"/>
  <Bond type1="DNA-C7" type2="DNA-H1" k="284512" length="0.109"/>
  <Bond type1="DNA-C7" type2="DNA-OH" k="267776" length="0.141"/>
  <Bond type1="DNA-C7" type2="DNA-OS" k="267776" length="0.141"/>
  <Bond type1="DNA-C2" type2="DNA-H5" k="307105.6" length="0.108"/>
  <Bond type1="DNA-C2" type2="DNA-N*" k="368192" length="0.1371"/>
  <Bond type1="DNA-C2" type2="DNA-NB" k="442667.2" length="0.1304"/>
  <Bond type1="DNA-C" type2="DNA-C1" k="343088" length="0.1444"/>
  <Bond type1="DNA-CA" type2="DNA-C1" k="357313.6" length="0.1433"/>
  <Bond type1="DNA-C1" type2="DNA-C1" k="459403.2" length="0.135"/>
  <Bond type1="DNA-C1" type2="DNA-CT" k="265265.6" length="0.151"/>
  <Bond type1="DNA-C1" type2="DNA-HA" k="307105.6" length="0.108"/>
  <Bond type1="DNA-C1" type2="DNA-H4" k="307105.6" length="0.108"/>
  <Bond type1="DNA-C1" type2="DNA-N*" k="374886.4" length="0.1365"/>
  <Bond type1="DNA-CJ" type2="DNA-H1" k="284512" length="0.109"/>
  <Bond type1="DNA-CJ" type2="DNA-CT" k="259408" length="0.1526"/>
  <Bond type1="DNA-OS" type2="DNA-CJ" k="267776" length="0.141"/>
  <Bond type1="DNA-OH" type2="DNA-CJ" k="267776" length="0.141"/>
 </HarmonicBondForce>
 <HarmonicAngleForce>
  <Angle type1="DNA-C" type2="DNA-C" type3="DNA-O" angle="2.0943951023932" k="669.44"/>
  <Angle type1="DNA-C" type2="DNA-C" type3="DNA-OH" angle="2.0943951023932" k="669.44"/>
  <Angle type1="DNA-CA" type2="DNA-C" type3="DNA-CA" angle="2.0943951023932" k="527.184"/>
  <Angle type1="DNA-CA" type2="DNA-C" type3="DNA-OH" angle="2.0943951023932" k="585.76"/>
  <Angle type1="DNA-CA" type2="DNA-C" type3="DNA-OS" angle="2.0943951023932" k="585.76"/>
  <Angle type1="DNA-CB" type2="DNA-C" type3="DNA-NA" angle="1.9425514574697" k="585.76"/>
  <Angle type1="DNA-CB" type2="DNA-C" type3="DNA-O" angle="2.2479840765687" k="669.44"/>
  <Angle type1="DNA-CM" type2="DNA-C" type3="DNA-NA" angle="1.9914206765255" k="585.76"/>
  <Angle type1="DNA-CM" type2="DNA-C" type3="DNA-O" angle="2.1868975527489" k="669.44"/>
  <Angle type1="DNA-CT" type2="DNA-C" type3="DNA-O" angle="2.1013764194012" k="669.44"/>
  <Angle type1="DNA-CT" type2="DNA-C" type3="DNA-O2" angle="2.0420352248334" k="585.76"/>
  <Angle type1="DNA-CT" type2="DNA-C" type3="DNA-CT" angle="2.0420352248334" k="527.184"/>
  <Angle type1="DNA-CT" type2="DNA-C" type3="DNA-OS" angle="2.0071286397935" k="669.44"/>
  <Angle type1="DNA-CT" type2="DNA-C" type3="DNA-OH" angle="1.9198621771938" k="669.44"/>
  <Angle type1="DNA-N*" type2="DNA-C" type3="DNA-NA" angle="2.0141099568015" k="585.76"/>
  <Angle type1="DNA-N*" type2="DNA-C" type3="DNA-NC" angle="2.0699604928653" k="585.76"/>
  <Angle type1="DNA-N*" type2="DNA-C" type3="DNA-O" angle="2.1101030656611" k="669.44"/>
  <Angle type1="DNA-NA" type2="DNA-C" type3="DNA-O" angle="2.1048670779052" k="669.44"/>
  <Angle type1="DNA-NC" type2="DNA-C" type3="DNA-O" angle="2.1380283336931" k="669.44"/>
  <Angle type1="DNA-O" type2="DNA-C" type3="DNA-O" angle="2.1991148575129" k="669.44"/>
  <Angle type1="DNA-O" type2="DNA-C" type3="DNA-OH" angle="2.0943951023932" k="669.44"/>
  <Angle type1="DNA-O" type2="DNA-C" type3="DNA-OS" angle="2.1816615649929" k="669.44"/>
  <Angle type1="DNA-O2" type2="DNA-C" type3="DNA-O2" angle="2.1991148575129" k="669.44"/>
  <Angle type1="DNA-H4" type2="DNA-C" type3="DNA-C" angle="2.0943951023932" k="418.4"/>
  <Angle type1="DNA-H4" type2="DNA-C" type3="DNA-CM" angle="2.0071286397935" k="418.4"/>
  <Angle type1="DNA-H4" type2="DNA-C" type3="DNA-CT" angle="2.0071286397935" k="418.4"/>
  <Angle type1="DNA-H4" type2="DNA-C" type3="DNA-O" angle="2.0943951023932" k="418.4"/>
  <Angle type1="DNA-H4" type2="DNA-C" type3="DNA-OH" angle="2.0943951023932" k="418.4"/>
  <Angle type1="DNA-H5" type2="DNA-C" type3="DNA-O" angle="2.0769418098733" k="418.4"/>
  <Angle type1="DNA-H5" type2="DNA-C" type3="DNA-OH" angle="1.8675022996339" k="418.4"/>
  <Angle type1="DNA-H5" type2="DNA-C" type3="DNA-OS" angle="1.8675022996339" k="418.4"/>
  <Angle type1="DNA-C" type2="DNA-CA" type3="DNA-CA" angle="2.0943951023932" k="527.184"/>
  <Angle type1="DNA-C" type2="DNA-CA" type3="DNA-HA" angle="2.0943951023932" k="418.4"/>
  <Angle type1="DNA-CA" type2="DNA-CA" type3="DNA-CA" angle="2.0943951023932" k="527.184"/>
  <Angle type1="DNA-CA" type2="DNA-CA" type3="DNA-CB" angle="2.0943951023932" k="527.184"/>
  <Angle type1="DNA-CA" type2="DNA-CA" type3="DNA-CT" angle="2.0943951023932" k="585.76"/>
  <Angle type1="DNA-CA" type2="DNA-CA" type3="DNA-HA" angle="2.0943951023932" k="418.4"/>
  <Angle type1="DNA-CA" type2="DNA-CA" type3="DNA-H4" angle="2.0943951023932" k="418.4"/>
  <Angle type1="DNA-CA" type2="DNA-CA" type3="DNA-OH" angle="2.0943951023932" k="585.76"/>
  <Angle type1="DNA-CB" type2="DNA-CA" type3="DNA-HA" angle="2.0943951023932" k="418.4"/>
  <Angle type1="DNA-CB" type2="DNA-CA" type3="DNA-H4" angle="2.0943951023932" k="418.4"/>
  <Angle type1="DNA-CB" type2="DNA-CA" type3="DNA-N2" angle="2.155481626213" k="585.76"/>
  <Angle type1="DNA-CB" type2="DNA-CA" type3="DNA-NC" angle="2.0472712125893" k="585.76"/>
  <Angle type1="DNA-CM" type2="DNA-CA" type3="DNA-N2" angle="2.0961404316452" k="585.76"/>
  <Angle type1="DNA-CM" type2="DNA-CA" type3="DNA-NC" angle="2.1205750411731" k="585.76"/>
  <Angle type1="DNA-NA" type2="DNA-CA" type3="DNA-NC" angle="2.151990967709" k="585.76"/>
  <Angle type1="DNA-N2" type2="DNA-CA" type3="DNA-NA" angle="2.0245819323134" k="585.76"/>
  <Angle type1="DNA-N2" type2="DNA-CA" type3="DNA-NC" angle="2.0821777976292" k="585.76"/>
  <Angle type1="DNA-N2" type2="DNA-CA" type3="DNA-N2" angle="2.0943951023932" k="585.76"/>
  <Angle type1="DNA-C" type2="DNA-CB" type3="DNA-CB" angle="2.0804324683772" k="527.184"/>
  <Angle type1="DNA-C" type2="DNA-CB" type3="DNA-NB" angle="2.2689280275926" k="585.76"/>
  <Angle type1="DNA-CA" type2="DNA-CB" type3="DNA-CB" angle="2.0472712125893" k="527.184"/>
  <Angle type1="DNA-CA" type2="DNA-CB" type3="DNA-NB" angle="2.3108159296405" k="585.76"/>
  <Angle type1="DNA-CB" type2="DNA-CB" type3="DNA-N*" angle="1.853539665618" k="585.76"/>
  <Angle type1="DNA-CB" type2="DNA-CB" type3="DNA-NB" angle="1.9268434942017" k="585.76"/>
  <Angle type1="DNA-CB" type2="DNA-CB" type3="DNA-NC" angle="2.2287854547968" k="585.76"/>
  <Angle type1="DNA-N*" type2="DNA-CB" type3="DNA-NC" angle="2.2026055160168" k="585.76"/>
  <Angle type1="DNA-H5" type2="DNA-CK" type3="DNA-N*" angle="2.147627644579" k="418.4"/>
  <Angle type1="DNA-H5" type2="DNA-CK" type3="DNA-NB" angle="2.147627644579" k="418.4"/>
  <Angle type1="DNA-N*" type2="DNA-CK" type3="DNA-NB" angle="1.9879300180215" k="585.76"/>
  <Angle type1="DNA-C" type2="DNA-CM" type3="DNA-CM" angle="2.1066124071572" k="527.184"/>
  <Angle type1="DNA-C" type2="DNA-CM" type3="DNA-CT" angle="2.0891591146372" k="585.76"/>
  <Angle type1="DNA-C" type2="DNA-CM" type3="DNA-HA" angle="2.0891591146372" k="418.4"/>
  <Angle type1="DNA-C" type2="DNA-CM" type3="DNA-H4" angle="2.0891591146372" k="418.4"/>
  <Angle type1="DNA-CA" type2="DNA-CM" type3="DNA-CM" angle="2.0420352248334" k="527.184"/>
  <Angle type1="DNA-CA" type2="DNA-CM" type3="DNA-HA" angle="2.151990967709" k="418.4"/>
  <Angle type1="DNA-CA" type2="DNA-CM" type3="DNA-H4" angle="2.151990967709" k="418.4"/>
  <Angle type1="DNA-CM" type2="DNA-CM" type3="DNA-CT" angle="2.0891591146372" k="585.76"/>
  <Angle type1="DNA-CM" type2="DNA-CM" type3="DNA-HA" angle="2.0891591146372" k="418.4"/>
  <Angle type1="DNA-CM" type2="DNA-CM" type3="DNA-H4" angle="2.0891591146372" k="418.4"/>
  <Angle type1="DNA-CM" type2="DNA-CM" type3="DNA-N*" angle="2.1153390534171" k="585.76"/>
  <Angle type1="DNA-CM" type2="DNA-CM" type3="DNA-OS" angle="2.1816615649929" k="669.44"/>
  <Angle type1="DNA-H4" type2="DNA-CM" type3="DNA-N*" angle="2.0786871391252" k="418.4"/>
  <Angle type1="DNA-H4" type2="DNA-CM" type3="DNA-OS" angle="1.9722220547536" k="418.4"/>
  <Angle type1="DNA-HA" type2="DNA-CM" type3="DNA-HA" angle="2.0943951023932" k="292.88"/>
  <Angle type1="DNA-HA" type2="DNA-CM" type3="DNA-CT" angle="2.0943951023932" k="418.4"/>
  <Angle type1="DNA-NC" type2="DNA-CQ" type3="DNA-NC" angle="2.2532200643247" k="585.76"/>
  <Angle type1="DNA-H5" type2="DNA-CQ" type3="DNA-NC" angle="2.0149826214275" k="418.4"/>
  <Angle type1="DNA-H1" type2="DNA-CT" type3="DNA-H1" angle="1.9111355309338" k="292.88"/>
  <Angle type1="DNA-H1" type2="DNA-CT" type3="DNA-N*" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-H1" type2="DNA-CT" type3="DNA-OH" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-H1" type2="DNA-CT" type3="DNA-OS" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-H1" type2="DNA-CT" type3="DNA-CM" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-H1" type2="DNA-CT" type3="DNA-N2" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-H2" type2="DNA-CT" type3="DNA-H2" angle="1.9111355309338" k="292.88"/>
  <Angle type1="DNA-H2" type2="DNA-CT" type3="DNA-N*" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-H2" type2="DNA-CT" type3="DNA-OS" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-HC" type2="DNA-CT" type3="DNA-HC" angle="1.9111355309338" k="292.88"/>
  <Angle type1="DNA-HC" type2="DNA-CT" type3="DNA-CM" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-C" type2="DNA-CT" type3="DNA-H1" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-C" type2="DNA-CT" type3="DNA-HC" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-C" type2="DNA-CT" type3="DNA-CT" angle="1.9390607989657" k="527.184"/>
  <Angle type1="DNA-C" type2="DNA-CT" type3="DNA-OS" angle="1.9111355309338" k="502.08"/>
  <Angle type1="DNA-CA" type2="DNA-CT" type3="DNA-HC" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-CM" type2="DNA-CT" type3="DNA-CT" angle="1.9373154697137" k="527.184"/>
  <Angle type1="DNA-CM" type2="DNA-CT" type3="DNA-OS" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-CT" type2="DNA-CT" type3="DNA-CT" angle="1.9111355309338" k="334.72"/>
  <Angle type1="DNA-CT" type2="DNA-CT" type3="DNA-HC" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-CT" type2="DNA-CT" type3="DNA-H1" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-CT" type2="DNA-CT" type3="DNA-H2" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-CT" type2="DNA-CT" type3="DNA-N*" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-CT" type2="DNA-CT" type3="DNA-OH" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-CT" type2="DNA-CT" type3="DNA-OS" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-CT" type2="DNA-CT" type3="DNA-CA" angle="1.9896753472735" k="527.184"/>
  <Angle type1="DNA-CT" type2="DNA-CT" type3="DNA-N2" angle="1.9408061282177" k="669.44"/>
  <Angle type1="DNA-OS" type2="DNA-CT" type3="DNA-OS" angle="1.7627825445143" k="1338.88"/>
  <Angle type1="DNA-OS" type2="DNA-CT" type3="DNA-N*" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-C" type2="DNA-N*" type3="DNA-CM" angle="2.1223203704251" k="585.76"/>
  <Angle type1="DNA-C" type2="DNA-N*" type3="DNA-CT" angle="2.0525072003453" k="585.76"/>
  <Angle type1="DNA-C" type2="DNA-N*" type3="DNA-H" angle="2.0804324683772" k="418.4"/>
  <Angle type1="DNA-CB" type2="DNA-N*" type3="DNA-CK" angle="1.839577031602" k="585.76"/>
  <Angle type1="DNA-CB" type2="DNA-N*" type3="DNA-CT" angle="2.1956241990089" k="585.76"/>
  <Angle type1="DNA-CB" type2="DNA-N*" type3="DNA-H" angle="2.1956241990089" k="418.4"/>
  <Angle type1="DNA-CK" type2="DNA-N*" type3="DNA-CT" angle="2.2479840765687" k="585.76"/>
  <Angle type1="DNA-CK" type2="DNA-N*" type3="DNA-H" angle="2.2479840765687" k="418.4"/>
  <Angle type1="DNA-CM" type2="DNA-N*" type3="DNA-CT" angle="2.1153390534171" k="585.76"/>
  <Angle type1="DNA-CM" type2="DNA-N*" type3="DNA-H" angle="2.1153390534171" k="418.4"/>
  <Angle type1="DNA-CA" type2="DNA-N2" type3="DNA-H" angle="2.0943951023932" k="418.4"/>
  <Angle type1="DNA-CA" type2="DNA-N2" type3="DNA-CT" angle="2.150245638457" k="418.4"/>
  <Angle type1="DNA-CT" type2="DNA-N2" type3="DNA-H" angle="2.0664698343613" k="418.4"/>
  <Angle type1="DNA-H" type2="DNA-N2" type3="DNA-H" angle="2.0943951023932" k="292.88"/>
  <Angle type1="DNA-C" type2="DNA-NA" type3="DNA-C" angle="2.2060961745208" k="585.76"/>
  <Angle type1="DNA-C" type2="DNA-NA" type3="DNA-CA" angle="2.1851522234969" k="585.76"/>
  <Angle type1="DNA-C" type2="DNA-NA" type3="DNA-H" angle="2.0385445663294" k="418.4"/>
  <Angle type1="DNA-CA" type2="DNA-NA" type3="DNA-H" angle="2.0594885173533" k="418.4"/>
  <Angle type1="DNA-CB" type2="DNA-NB" type3="DNA-CK" angle="1.8116517635701" k="585.76"/>
  <Angle type1="DNA-C" type2="DNA-NC" type3="DNA-CA" angle="2.1031217486532" k="585.76"/>
  <Angle type1="DNA-CA" type2="DNA-NC" type3="DNA-CB" angle="1.9582594207376" k="585.76"/>
  <Angle type1="DNA-CA" type2="DNA-NC" type3="DNA-CQ" angle="2.0699604928653" k="585.76"/>
  <Angle type1="DNA-CB" type2="DNA-NC" type3="DNA-CQ" angle="1.9373154697137" k="585.76"/>
  <Angle type1="DNA-C" type2="DNA-OH" type3="DNA-HO" angle="1.9722220547536" k="418.4"/>
  <Angle type1="DNA-CA" type2="DNA-OH" type3="DNA-HO" angle="1.9722220547536" k="418.4"/>
  <Angle type1="DNA-CT" type2="DNA-OH" type3="DNA-HO" angle="1.8936822384138" k="460.24"/>
  <Angle type1="DNA-HO" type2="DNA-OH" type3="DNA-P" angle="1.8936822384138" k="376.56"/>
  <Angle type1="DNA-C" type2="DNA-OS" type3="DNA-CT" angle="2.0420352248334" k="502.08"/>
  <Angle type1="DNA-CM" type2="DNA-OS" type3="DNA-CT" angle="2.0420352248334" k="502.08"/>
  <Angle type1="DNA-CT" type2="DNA-OS" type3="DNA-CT" angle="1.9111355309338" k="502.08"/>
  <Angle type1="DNA-CT" type2="DNA-OS" type3="DNA-P" angle="2.1031217486532" k="836.8"/>
  <Angle type1="DNA-C" type2="DNA-OS" type3="DNA-P" angle="2.1031217486532" k="836.8"/>
  <Angle type1="DNA-P" type2="DNA-OS" type3="DNA-P" angle="2.1031217486532" k="836.8"/>
  <Angle type1="DNA-O2" type2="DNA-P" type3="DNA-OH" angle="1.8889698494335" k="376.56"/>
  <Angle type1="DNA-O2" type2="DNA-P" type3="DNA-O2" angle="2.0926497731412" k="1171.52"/>
  <Angle type1="DNA-O2" type2="DNA-P" type3="DNA-OS" angle="1.8889698494335" k="836.8"/>
  <Angle type1="DNA-OH" type2="DNA-P" type3="DNA-OS" angle="1.7907078125462" k="376.56"/>
  <Angle type1="DNA-OS" type2="DNA-P" type3="DNA-OS" angle="1.7907078125462" k="376.56"/>
  <Angle type1="DNA-H1" type2="DNA-C7" type3="DNA-OH" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-H1" type2="DNA-C7" type3="DNA-OS" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-C7" type2="DNA-CT" type3="DNA-CT" angle="1.9111355309338" k="334.72"/>
  <Angle type1="DNA-CT" type2="DNA-C7" type3="DNA-CT" angle="1.9111355309338" k="334.72"/>
  <Angle type1="DNA-C7" type2="DNA-CT" type3="DNA-HC" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-C7" type2="DNA-CT" type3="DNA-H1" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-CT" type2="DNA-C7" type3="DNA-H1" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-CT" type2="DNA-C7" type3="DNA-OH" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-CT" type2="DNA-C7" type3="DNA-OS" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-C7" type2="DNA-CT" type3="DNA-OS" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-C7" type2="DNA-CT" type3="DNA-OH" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-C7" type2="DNA-OS" type3="DNA-P" angle="2.1031217486532" k="836.8"/>
  <Angle type1="DNA-C7" type2="DNA-OH" type3="DNA-HO" angle="1.8936822384138" k="460.24"/>
  <Angle type1="DNA-CJ" type2="DNA-CT" type3="DNA-C7" angle="1.9111355309338" k="334.72"/>
  <Angle type1="DNA-H5" type2="DNA-C2" type3="DNA-N*" angle="2.147627644579" k="418.4"/>
  <Angle type1="DNA-H5" type2="DNA-C2" type3="DNA-NB" angle="2.147627644579" k="418.4"/>
  <Angle type1="DNA-N*" type2="DNA-C2" type3="DNA-NB" angle="1.9879300180215" k="585.76"/>
  <Angle type1="DNA-CB" type2="DNA-N*" type3="DNA-C2" angle="1.839577031602" k="585.76"/>
  <Angle type1="DNA-C2" type2="DNA-N*" type3="DNA-CT" angle="2.2479840765687" k="585.76"/>
  <Angle type1="DNA-CB" type2="DNA-NB" type3="DNA-C2" angle="1.8116517635701" k="585.76"/>
  <Angle type1="DNA-C1" type2="DNA-C" type3="DNA-NA" angle="1.9914206765255" k="585.76"/>
  <Angle type1="DNA-C1" type2="DNA-C" type3="DNA-O" angle="2.1868975527489" k="669.44"/>
  <Angle type1="DNA-C1" type2="DNA-CA" type3="DNA-N2" angle="2.0961404316452" k="585.76"/>
  <Angle type1="DNA-C1" type2="DNA-CA" type3="DNA-NC" angle="2.1205750411731" k="585.76"/>
  <Angle type1="DNA-C" type2="DNA-C1" type3="DNA-C1" angle="2.1066124071572" k="527.184"/>
  <Angle type1="DNA-C" type2="DNA-C1" type3="DNA-CT" angle="2.0891591146372" k="585.76"/>
  <Angle type1="DNA-C" type2="DNA-C1" type3="DNA-HA" angle="2.0891591146372" k="418.4"/>
  <Angle type1="DNA-C" type2="DNA-C1" type3="DNA-H4" angle="2.0891591146372" k="418.4"/>
  <Angle type1="DNA-CA" type2="DNA-C1" type3="DNA-C1" angle="2.0420352248334" k="527.184"/>
  <Angle type1="DNA-CA" type2="DNA-C1" type3="DNA-HA" angle="2.151990967709" k="418.4"/>
  <Angle type1="DNA-CA" type2="DNA-C1" type3="DNA-H4" angle="2.151990967709" k="418.4"/>
  <Angle type1="DNA-C1" type2="DNA-C1" type3="DNA-CT" angle="2.0891591146372" k="585.76"/>
  <Angle type1="DNA-C1" type2="DNA-C1" type3="DNA-HA" angle="2.0891591146372" k="418.4"/>
  <Angle type1="DNA-C1" type2="DNA-C1" type3="DNA-H4" angle="2.0891591146372" k="418.4"/>
  <Angle type1="DNA-C1" type2="DNA-C1" type3="DNA-N*" angle="2.1153390534171" k="585.76"/>
  <Angle type1="DNA-H4" type2="DNA-C1" type3="DNA-N*" angle="2.0786871391252" k="418.4"/>
  <Angle type1="DNA-H1" type2="DNA-CT" type3="DNA-C1" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-HC" type2="DNA-CT" type3="DNA-C1" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-C" type2="DNA-N*" type3="DNA-C1" angle="2.1223203704251" k="585.76"/>
  <Angle type1="DNA-C1" type2="DNA-N*" type3="DNA-CT" angle="2.1153390534171" k="585.76"/>
  <Angle type1="DNA-H1" type2="DNA-CJ" type3="DNA-CT" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-H1" type2="DNA-CJ" type3="DNA-H1" angle="1.9111355309338" k="292.88"/>
  <Angle type1="DNA-CJ" type2="DNA-CT" type3="DNA-H1" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-CJ" type2="DNA-CT" type3="DNA-OS" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-CJ" type2="DNA-CT" type3="DNA-CT" angle="1.9111355309338" k="334.72"/>
  <Angle type1="DNA-OS" type2="DNA-CJ" type3="DNA-H1" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-OS" type2="DNA-CJ" type3="DNA-CT" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-P" type2="DNA-OS" type3="DNA-CJ" angle="2.1031217486532" k="836.8"/>
  <Angle type1="DNA-OH" type2="DNA-CJ" type3="DNA-H1" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-OH" type2="DNA-CJ" type3="DNA-CT" angle="1.9111355309338" k="418.4"/>
  <Angle type1="DNA-HO" type2="DNA-OH" type3="DNA-CJ" angle="1.8936822384138" k="460.24"/>
 </HarmonicAngleForce>
 <PeriodicTorsionForce ordering="amber">
  <Proper type1="" type2="DNA-C" type3="DNA-C" type4="" k1="15.167" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="DNA-C" type3="DNA-CA" type4="" k1="15.167" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="DNA-C" type3="DNA-CB" type4="" k1="12.552" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="DNA-C" type3="DNA-CM" type4="" k1="9.1002" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="DNA-C" type3="DNA-CT" type4="" k1="0" periodicity1="2" phase1="0"/>
  <Proper type1="" type2="DNA-C" type3="DNA-N*" type4="" k1="6.0668" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="DNA-C" type3="DNA-NA" type4="" k1="5.6484" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="DNA-C" type3="DNA-NC" type4="" k1="16.736" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="DNA-C" type3="DNA-O" type4="" k1="11.7152" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="DNA-C" type3="DNA-OH" type4="" k1="9.6232" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="DNA-C" type3="DNA-OS" type4="" k1="11.2968" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="DNA-CA" type3="DNA-CA" type4="" k1="15.167" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="DNA-CA" type3="DNA-CB" type4="" k1="14.644" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="DNA-CA" type3="DNA-CM" type4="" k1="10.6692" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="DNA-CA" type3="DNA-CT" type4="" k1="0" periodicity1="2" phase1="0"/>
  <Proper type1="" type2="DNA-CA" type3="DNA-N2" type4="" k1="10.0416" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="DNA-CA" type3="DNA-NA" type4="" k1="6.276" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="DNA-CA" type3="DNA-NC" type4="" k1="20.0832" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="DNA-CA" type3="DNA-OH" type4="" k1="3.7656" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="DNA-CB" type3="DNA-CB" type4="" k1="22.8028" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="DNA-CB" type3="DNA-N*" type4="" k1="6.9036" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="DNA-CB" type3="DNA-NB" type4="" k1="10.6692" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="DNA-CB" type3="DNA-NC" type4="" k1="17.3636" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="DNA-CK" type3="DNA-N*" type4="" k1="7.1128" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="DNA-CK" type3="DNA-NB" type4="" k1="41.84" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="DNA-CM" type3="DNA-CM" type4="" k1="27.8236" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="DNA-CM" type3="DNA-CT" type4="" k1="0" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="DNA-CM" type3="DNA-N*" type4="" k1="7.7404" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="DNA-CM" type3="DNA-OS" type4="" k1="4.3932" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="DNA-CQ" type3="DNA-NC" type4="" k1="28.4512" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="DNA-CT" type3="DNA-CT" type4="" k1="0.65084444444444" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="DNA-CT" type3="DNA-N*" type4="" k1="0" periodicity1="2" phase1="0"/>
  <Proper type1="" type2="DNA-CT" type3="DNA-N2" type4="" k1="0" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="DNA-CT" type3="DNA-OH" type4="" k1="0.69733333333333" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="DNA-CT" type3="DNA-OS" type4="" k1="1.6038666666667" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="DNA-OH" type3="DNA-P" type4="" k1="1.046" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="DNA-OS" type3="DNA-P" type4="" k1="1.046" periodicity1="3" phase1="0"/>
  <Proper type1="DNA-OH" type2="DNA-P" type3="DNA-OS" type4="DNA-CT" k1="1.046" periodicity1="3" phase1="0" k2="5.0208" periodicity2="2" phase2="0"/>
  <Proper type1="DNA-OS" type2="DNA-P" type3="DNA-OS" type4="DNA-CT" k1="1.046" periodicity1="3" phase1="0" k2="5.0208" periodicity2="2" phase2="0"/>
  <Proper type1="DNA-H1" type2="DNA-CT" type3="DNA-C" type4="DNA-O" k1="3.3472" periodicity1="1" phase1="0" k2="0" periodicity2="2" phase2="0" k3="0.33472" periodicity3="3" phase3="3.1415926535898"/>
  <Proper type1="DNA-HC" type2="DNA-CT" type3="DNA-C" type4="DNA-O" k1="3.3472" periodicity1="1" phase1="0" k2="0" periodicity2="2" phase2="0" k3="0.33472" periodicity3="3" phase3="3.1415926535898"/>
  <Proper type1="DNA-HC" type2="DNA-CT" type3="DNA-CT" type4="DNA-HC" k1="0.6276" periodicity1="3" phase1="0"/>
  <Proper type1="DNA-HC" type2="DNA-CT" type3="DNA-CT" type4="DNA-CT" k1="0.66944" periodicity1="3" phase1="0"/>
  <Proper type1="DNA-HC" type2="DNA-CT" type3="DNA-CM" type4="DNA-CM" k1="1.58992" periodicity1="3" phase1="3.1415926535898" k2="4.8116" periodicity2="1" phase2="0"/>
  <Proper type1="DNA-HO" type2="DNA-OH" type3="DNA-CT" type4="DNA-CT" k1="0.66944" periodicity1="3" phase1="0" k2="1.046" periodicity2="1" phase2="0"/>
  <Proper type1="DNA-HO" type2="DNA-OH" type3="DNA-C" type4="DNA-O" k1="9.6232" periodicity1="2" phase1="3.1415926535898" k2="7.9496" periodicity2="1" phase2="0"/>
  <Proper type1="DNA-CM" type2="DNA-CM" type3="DNA-C" type4="DNA-O" k1="9.1002" periodicity1="2" phase1="3.1415926535898" k2="1.2552" periodicity2="3" phase2="0"/>
  <Proper type1="DNA-CT" type2="DNA-CM" type3="DNA-CM" type4="DNA-CT" k1="27.8236" periodicity1="2" phase1="3.1415926535898" k2="7.9496" periodicity2="1" phase2="3.1415926535898"/>
  <Proper type1="DNA-CT" type2="DNA-CT" type3="DNA-CT" type4="DNA-CT" k1="0.75312" periodicity1="3" phase1="0" k2="1.046" periodicity2="2" phase2="3.1415926535898" k3="0.8368" periodicity3="1" phase3="3.1415926535898"/>
  <Proper type1="DNA-CT" type2="DNA-CT" type3="DNA-OS" type4="DNA-CT" k1="1.602472" periodicity1="3" phase1="0" k2="0.4184" periodicity2="2" phase2="3.1415926535898"/>
  <Proper type1="DNA-CT" type2="DNA-CT" type3="DNA-OS" type4="DNA-C" k1="1.602472" periodicity1="3" phase1="0" k2="3.3472" periodicity2="1" phase2="3.1415926535898"/>
  <Proper type1="DNA-CT" type2="DNA-OS" type3="DNA-CT" type4="DNA-OS" k1="0.4184" periodicity1="3" phase1="0" k2="3.5564" periodicity2="2" phase2="3.1415926535898" k3="5.6484" periodicity3="1" phase3="3.1415926535898"/>
  <Proper type1="DNA-CT" type2="DNA-OS" type3="DNA-CT" type4="DNA-N*" k1="1.602472" periodicity1="3" phase1="0" k2="2.7196" periodicity2="2" phase2="0"/>
  <Proper type1="DNA-O" type2="DNA-C" type3="DNA-OS" type4="DNA-CT" k1="11.2968" periodicity1="2" phase1="3.1415926535898" k2="5.8576" periodicity2="1" phase2="3.1415926535898"/>
  <Proper type1="DNA-OS" type2="DNA-CT" type3="DNA-N*" type4="DNA-CK" k1="4.96444152" periodicity1="1" phase1="0.76663936459701" k2="7.6529544" periodicity2="2" phase2="6.1240845832263" k3="2.78499592" periodicity3="3" phase3="3.0616129406172"/>
  <Proper type1="DNA-OS" type2="DNA-CT" type3="DNA-N*" type4="DNA-CM" k1="2.35655432" periodicity1="1" phase1="1.6529350120523" k2="9.11325408" periodicity2="2" phase2="6.2456956348467" k3="2.83495288" periodicity3="3" phase3="3.1151631327268" k4="0.57617864" periodicity4="4" phase4="1.4898898439894"/>
  <Proper type1="DNA-OS" type2="DNA-CT" type3="DNA-CT" type4="DNA-OS" k1="0.602496" periodicity1="3" phase1="0" k2="4.9162" periodicity2="2" phase2="0"/>
  <Proper type1="DNA-OS" type2="DNA-CT" type3="DNA-CT" type4="DNA-OH" k1="0.602496" periodicity1="3" phase1="0" k2="4.9162" periodicity2="2" phase2="0"/>
  <Proper type1="DNA-OH" type2="DNA-CT" type3="DNA-CT" type4="DNA-OH" k1="0.602496" periodicity1="3" phase1="0" k2="4.9162" periodicity2="2" phase2="0"/>
  <Proper type1="DNA-H1" type2="DNA-CT" type3="DNA-CT" type4="DNA-OS" k1="0" periodicity1="3" phase1="0" k2="1.046" periodicity2="1" phase2="0"/>
  <Proper type1="DNA-H1" type2="DNA-CT" type3="DNA-CT" type4="DNA-OH" k1="0" periodicity1="3" phase1="0" k2="1.046" periodicity2="1" phase2="0"/>
  <Proper type1="DNA-HC" type2="DNA-CT" type3="DNA-CT" type4="DNA-OS" k1="0" periodicity1="3" phase1="0" k2="1.046" periodicity2="1" phase2="0"/>
  <Proper type1="DNA-HC" type2="DNA-CT" type3="DNA-CT" type4="DNA-OH" k1="0" periodicity1="3" phase1="0" k2="1.046" periodicity2="1" phase2="0"/>
  <Proper type1="DNA-CJ" type2="DNA-OS" type3="DNA-P" type4="DNA-O2" k1="1.046" periodicity1="3" phase1="0"/>
  <Proper type1="DNA-C7" type2="DNA-OS" type3="DNA-P" type4="DNA-O2" k1="1.23038888" periodicity1="3" phase1="6.2532354572154"/>
  <Proper type1="" type2="DNA-C7" type3="DNA-OH" type4="" k1="0.69733333333333" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="DNA-C7" type3="DNA-OS" type4="" k1="1.6038666666667" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="DNA-C7" type3="DNA-CT" type4="" k1="0.65084444444444" periodicity1="3" phase1="0"/>
  <Proper type1="DNA-CT" type2="DNA-C7" type3="DNA-OS" type4="DNA-P" k1="0.63843656" periodicity1="3" phase1="2.8361024386255" k2="2.70625304" periodicity2="2" phase2="2.4405671968923" k3="7.42609792" periodicity3="1" phase3="3.5939680330727"/>
  <Proper type1="DNA-OH" type2="DNA-P" type3="DNA-OS" type4="DNA-C7" k1="1.23038888" periodicity1="3" phase1="6.2532354572154" k2="4.076262" periodicity2="2" phase2="6.1240461859827" k3="3.88639208" periodicity3="1" phase3="0.030600857775217"/>
  <Proper type1="DNA-OS" type2="DNA-P" type3="DNA-OS" type4="DNA-C7" k1="1.23038888" periodicity1="3" phase1="6.2532354572154" k2="4.076262" periodicity2="2" phase2="6.1240461859827" k3="3.88639208" periodicity3="1" phase3="0.030600857775217"/>
  <Proper type1="DNA-HC" type2="DNA-CT" type3="DNA-C7" type4="DNA-CT" k1="0.66944" periodicity1="3" phase1="0"/>
  <Proper type1="DNA-HO" type2="DNA-OH" type3="DNA-C7" type4="DNA-CT" k1="0.66944" periodicity1="3" phase1="0" k2="1.046" periodicity2="1" phase2="0"/>
  <Proper type1="DNA-CT" type2="DNA-CT" type3="DNA-C7" type4="DNA-CT" k1="0.75312" periodicity1="3" phase1="0" k2="1.046" periodicity2="2" phase2="3.1415926535898" k3="0.8368" periodicity3="1" phase3="3.1415926535898"/>
  <Proper type1="DNA-C7" type2="DNA-CT" type3="DNA-OS" type4="DNA-CT" k1="1.602472" periodicity1="3" phase1="0" k2="0.4184" periodicity2="2" phase2="3.1415926535898"/>
  <Proper type1="DNA-OS" type2="DNA-C7" type3="DNA-CT" type4="DNA-OS" k1="0.602496" periodicity1="3" phase1="0" k2="4.9162" periodicity2="2" phase2="0"/>
  <Proper type1="DNA-OS" type2="DNA-C7" type3="DNA-CT" type4="DNA-OH" k1="0.602496" periodicity1="3" phase1="0" k2="4.9162" periodicity2="2" phase2="0"/>
  <Proper type1="DNA-OS" type2="DNA-CT" type3="DNA-C7" type4="DNA-OH" k1="0.602496" periodicity1="3" phase1="0" k2="4.9162" periodicity2="2" phase2="0"/>
  <Proper type1="DNA-OH" type2="DNA-CT" type3="DNA-C7" type4="DNA-OH" k1="0.602496" periodicity1="3" phase1="0" k2="4.9162" periodicity2="2" phase2="0"/>
  <Proper type1="DNA-H1" type2="DNA-C7" type3="DNA-CT" type4="DNA-OS" k1="0" periodicity1="3" phase1="0" k2="1.046" periodicity2="1" phase2="0"/>
  <Proper type1="DNA-H1" type2="DNA-CT" type3="DNA-C7" type4="DNA-OS" k1="0" periodicity1="3" phase1="0" k2="1.046" periodicity2="1" phase2="0"/>
  <Proper type1="DNA-H1" type2="DNA-CT" type3="DNA-C7" type4="DNA-OH" k1="0" periodicity1="3" phase1="0" k2="1.046" periodicity2="1" phase2="0"/>
  <Proper type1="DNA-H1" type2="DNA-C7" type3="DNA-CT" type4="DNA-OH" k1="0" periodicity1="3" phase1="0" k2="1.046" periodicity2="1" phase2="0"/>
  <Proper type1="DNA-HC" type2="DNA-CT" type3="DNA-C7" type4="DNA-OS" k1="0" periodicity1="3" phase1="0" k2="1.046" periodicity2="1" phase2="0"/>
  <Proper type1="DNA-HC" type2="DNA-CT" type3="DNA-C7" type4="DNA-OH" k1="0" periodicity1="3" phase1="0" k2="1.046" periodicity2="1" phase2="0"/>
  <Proper type1="DNA-CJ" type2="DNA-CT" type3="DNA-C7" type4="DNA-CT" k1="0.75312" periodicity1="3" phase1="0" k2="1.046" periodicity2="2" phase2="3.1415926535898" k3="0.8368" periodicity3="1" phase3="3.1415926535898"/>
  <Proper type1="DNA-C7" type2="DNA-CT" type3="DNA-CJ" type4="DNA-OS" k1="4.92891936" periodicity1="1" phase1="3.3331692425337" k2="0.385354768" periodicity2="2" phase2="5.159765562357" k3="4.02848072" periodicity3="3" phase3="6.075409968382"/>
  <Proper type1="DNA-C7" type2="DNA-CT" type3="DNA-CJ" type4="DNA-OH" k1="4.92891936" periodicity1="1" phase1="3.3331692425337" k2="0.385354768" periodicity2="2" phase2="5.159765562357" k3="4.02848072" periodicity3="3" phase3="6.075409968382"/>
  <Proper type1="" type2="DNA-C2" type3="DNA-N*" type4="" k1="7.1128" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="DNA-C2" type3="DNA-NB" type4="" k1="41.84" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="DNA-C" type3="DNA-C1" type4="" k1="9.1002" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="DNA-CA" type3="DNA-C1" type4="" k1="10.6692" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="DNA-C1" type3="DNA-C1" type4="" k1="27.8236" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="DNA-C1" type3="DNA-CT" type4="" k1="0" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="DNA-C1" type3="DNA-N*" type4="" k1="7.7404" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="DNA-HC" type2="DNA-CT" type3="DNA-C1" type4="DNA-C1" k1="1.58992" periodicity1="3" phase1="3.1415926535898" k2="4.8116" periodicity2="1" phase2="0"/>
  <Proper type1="DNA-C1" type2="DNA-C1" type3="DNA-C" type4="DNA-O" k1="9.1002" periodicity1="2" phase1="3.1415926535898" k2="1.2552" periodicity2="3" phase2="0"/>
  <Proper type1="DNA-OS" type2="DNA-CT" type3="DNA-N*" type4="DNA-C2" k1="6.46423816" periodicity1="1" phase1="0.70846928595729" k2="7.65102976" periodicity2="2" phase2="6.2225054450755" k3="2.40094656" periodicity3="3" phase3="3.1242318635202"/>
  <Proper type1="DNA-OS" type2="DNA-CT" type3="DNA-N*" type4="DNA-C1" k1="2.87662552" periodicity1="1" phase1="1.9428568900888" k2="8.95572648" periodicity2="2" phase2="6.2880757197437" k3="5.04665712" periodicity3="3" phase3="2.9782333262616" k4="1.08775632" periodicity4="4" phase4="1.6438802438929"/>
  <Proper type1="" type2="DNA-CJ" type3="DNA-OS" type4="" k1="1.6038666666667" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="DNA-CJ" type3="DNA-OH" type4="" k1="0.69733333333333" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="DNA-CJ" type3="DNA-CT" type4="" k1="0.65084444444444" periodicity1="3" phase1="0"/>
  <Proper type1="DNA-CT" type2="DNA-OS" type3="DNA-CT" type4="DNA-CJ" k1="1.602472" periodicity1="3" phase1="0" k2="0.4184" periodicity2="2" phase2="3.1415926535898"/>
  <Proper type1="DNA-H1" type2="DNA-CJ" type3="DNA-CT" type4="DNA-OS" k1="1.046" periodicity1="1" phase1="0"/>
  <Proper type1="DNA-H1" type2="DNA-CJ" type3="DNA-CT" type4="DNA-OH" k1="1.046" periodicity1="1" phase1="0"/>
  <Proper type1="DNA-H1" type2="DNA-CT" type3="DNA-CJ" type4="DNA-OS" k1="1.046" periodicity1="1" phase1="0"/>
  <Proper type1="DNA-H1" type2="DNA-CT" type3="DNA-CJ" type4="DNA-OH" k1="1.046" periodicity1="1" phase1="0"/>
  <Proper type1="DNA-CJ" type2="DNA-CT" type3="DNA-CT" type4="DNA-CT" k1="0.75312" periodicity1="3" phase1="0" k2="1.046" periodicity2="2" phase2="3.1415926535898" k3="0.8368" periodicity3="1" phase3="3.1415926535898"/>
  <Proper type1="DNA-OS" type2="DNA-P" type3="DNA-OS" type4="DNA-CJ" k1="0.774797304" periodicity1="1" phase1="0.554928831935" k2="5.257325704" periodicity2="2" phase2="6.1428538540022" k3="1.484725872" periodicity3="3" phase3="6.2351447704526"/>
  <Proper type1="DNA-OH" type2="DNA-P" type3="DNA-OS" type4="DNA-CJ" k1="0.774797304" periodicity1="1" phase1="0.554928831935" k2="5.257325704" periodicity2="2" phase2="6.1428538540022" k3="1.484725872" periodicity3="3" phase3="6.2351447704526"/>
  <Proper type1="DNA-CT" type2="DNA-CT" type3="DNA-CJ" type4="DNA-OS" k1="4.92891936" periodicity1="1" phase1="3.3331692425337" k2="0.385354768" periodicity2="2" phase2="5.159765562357" k3="4.02848072" periodicity3="3" phase3="6.075409968382"/>
  <Proper type1="DNA-CT" type2="DNA-CT" type3="DNA-CJ" type4="DNA-OH" k1="4.92891936" periodicity1="1" phase1="3.3331692425337" k2="0.385354768" periodicity2="2" phase2="5.159765562357" k3="4.02848072" periodicity3="3" phase3="6.075409968382"/>
  <Proper type1="DNA-CT" type2="DNA-CJ" type3="DNA-OS" type4="DNA-P" k1="2.2089428" periodicity1="1" phase1="0.41151652356203" k2="0.381890416" periodicity2="2" phase2="3.9033934419015" k3="2.24067844" periodicity3="3" phase3="3.1696404437352" k4="0.33371584" periodicity4="4" phase4="3.7556174613327"/>
  <Improper type1="DNA-C" type2="" type3="" type4="DNA-O" k1="43.932" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="DNA-C" type2="" type3="DNA-O2" type4="DNA-O2" k1="43.932" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="DNA-N2" type2="" type3="" type4="DNA-H" k1="4.184" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="DNA-NA" type2="" type3="" type4="DNA-H" k1="4.184" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="DNA-CA" type2="" type3="DNA-N2" type4="DNA-N2" k1="43.932" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="DNA-CA" type2="" type3="" type4="DNA-HA" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="DNA-CQ" type2="" type3="" type4="DNA-H5" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="DNA-CK" type2="" type3="" type4="DNA-H5" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="DNA-CM" type2="" type3="" type4="DNA-H4" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="DNA-CM" type2="" type3="" type4="DNA-HA" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="DNA-CA" type2="" type3="" type4="DNA-H4" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="DNA-CA" type2="" type3="" type4="DNA-H5" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="DNA-N*" type2="DNA-CB" type3="DNA-CK" type4="DNA-CT" k1="4.184" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="DNA-N*" type2="DNA-C" type3="DNA-CM" type4="DNA-CT" k1="4.184" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="DNA-C" type2="DNA-CT" type3="DNA-O" type4="DNA-OH" k1="43.932" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="DNA-CA" type2="DNA-CA" type3="DNA-CA" type4="DNA-CT" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="DNA-CM" type2="DNA-C" type3="DNA-CM" type4="DNA-CT" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="DNA-CA" type2="DNA-CM" type3="DNA-N2" type4="DNA-NC" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="DNA-CA" type2="DNA-CB" type3="DNA-N2" type4="DNA-NC" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="DNA-CA" type2="DNA-N2" type3="DNA-NA" type4="DNA-NC" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="DNA-C" type2="DNA-CA" type3="DNA-CA" type4="DNA-OH" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="DNA-CA" type2="DNA-CA" type3="DNA-CA" type4="DNA-OH" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="DNA-C" type2="DNA-H5" type3="DNA-O" type4="DNA-OH" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="DNA-C" type2="DNA-H5" type3="DNA-O" type4="DNA-OS" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="DNA-CM" type2="DNA-CM" type3="DNA-CT" type4="DNA-HA" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="DNA-C" type2="DNA-CM" type3="DNA-H4" type4="DNA-O" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="DNA-C" type2="DNA-CA" type3="DNA-CA" type4="DNA-OS" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="DNA-C2" type2="" type3="" type4="DNA-H5" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="DNA-N*" type2="DNA-C2" type3="DNA-CB" type4="DNA-CT" k1="4.184" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="DNA-C1" type2="" type3="" type4="DNA-H4" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="DNA-C1" type2="" type3="" type4="DNA-HA" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="DNA-N*" type2="DNA-C" type3="DNA-C1" type4="DNA-CT" k1="4.184" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="DNA-C1" type2="DNA-C" type3="DNA-C1" type4="DNA-CT" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="DNA-CA" type2="DNA-C1" type3="DNA-N2" type4="DNA-NC" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
 </PeriodicTorsionForce>
 <Residues>
  <Residue name="DA">
   <Atom name="P" type="DNA-P" charge="1.1659"/>
   <Atom name="OP1" type="DNA-O2" charge="-0.7761"/>
   <Atom name="OP2" type="DNA-O2" charge="-0.7761"/>
   <Atom name="O5'" type="DNA-OS" charge="-0.4954"/>
   <Atom name="C5'" type="DNA-CJ" charge="-0.0069"/>
   <Atom name="H5'" type="DNA-H1" charge="0.0754"/>
   <Atom name="H5''" type="DNA-H1" charge="0.0754"/>
   <Atom name="C4'" type="DNA-CT" charge="0.1629"/>
   <Atom name="H4'" type="DNA-H1" charge="0.1176"/>
   <Atom name="O4'" type="DNA-OS" charge="-0.3691"/>
   <Atom name="C1'" type="DNA-CT" charge="0.0431"/>
   <Atom name="H1'" type="DNA-H2" charge="0.1838"/>
   <Atom name="N9" type="DNA-N*" charge="-0.0268"/>
   <Atom name="C8" type="DNA-C2" charge="0.1607"/>
   <Atom name="H8" type="DNA-H5" charge="0.1877"/>
   <Atom name="N7" type="DNA-NB" charge="-0.6175"/>
   <Atom name="C5" type="DNA-CB" charge="0.0725"/>
   <Atom name="C6" type="DNA-CA" charge="0.6897"/>
   <Atom name="N6" type="DNA-N2" charge="-0.9123"/>
   <Atom name="H61" type="DNA-H" charge="0.4167"/>
   <Atom name="H62" type="DNA-H" charge="0.4167"/>
   <Atom name="N1" type="DNA-NC" charge="-0.7624"/>
   <Atom name="C2" type="DNA-CQ" charge="0.5716"/>
   <Atom name="H2" type="DNA-H5" charge="0.0598"/>
   <Atom name="N3" type="DNA-NC" charge="-0.7417"/>
   <Atom name="C4" type="DNA-CB" charge="0.38"/>
   <Atom name="C3'" type="DNA-C7" charge="0.0713"/>
   <Atom name="H3'" type="DNA-H1" charge="0.0985"/>
   <Atom name="C2'" type="DNA-CT" charge="-0.0854"/>
   <Atom name="H2'" type="DNA-HC" charge="0.0718"/>
   <Atom name="H2''" type="DNA-HC" charge="0.0718"/>
   <Atom name="O3'" type="DNA-OS" charge="-0.5232"/>
   <Bond atomName1="P" atomName2="OP1"/><Bond atomName1="P" atomName2="OP2"/><Bond atomName1="P" atomName2="O5'"/>
   <Bond atomName1="O5'" atomName2="C5'"/><Bond atomName1="C5'" atomName2="H5'"/><Bond atomName1="C5'" atomName2="H5''"/>
   <Bond atomName1="C5'" atomName2="C4'"/><Bond atomName1="C4'" atomName2="H4'"/><Bond atomName1="C4'" atomName2="O4'"/>
   <Bond atomName1="C4'" atomName2="C3'"/><Bond atomName1="O4'" atomName2="C1'"/><Bond atomName1="C1'" atomName2="H1'"/>
   <Bond atomName1="C1'" atomName2="N9"/><Bond atomName1="C1'" atomName2="C2'"/><Bond atomName1="N9" atomName2="C8"/>
   <Bond atomName1="N9" atomName2="C4"/><Bond atomName1="C8" atomName2="H8"/><Bond atomName1="C8" atomName2="N7"/>
   <Bond atomName1="N7" atomName2="C5"/><Bond atomName1="C5" atomName2="C6"/><Bond atomName1="C5" atomName2="C4"/>
   <Bond atomName1="C6" atomName2="N6"/><Bond atomName1="C6" atomName2="N1"/><Bond atomName1="N6" atomName2="H61"/>
   <Bond atomName1="N6" atomName2="H62"/><Bond atomName1="N1" atomName2="C2"/><Bond atomName1="C2" atomName2="H2"/>
   <Bond atomName1="C2" atomName2="N3"/><Bond atomName1="N3" atomName2="C4"/><Bond atomName1="C3'" atomName2="H3'"/>
   <Bond atomName1="C3'" atomName2="C2'"/><Bond atomName1="C3'" atomName2="O3'"/><Bond atomName1="C2'" atomName2="H2'"/>
   <Bond atomName1="C2'" atomName2="H2''"/>
   <ExternalBond atomName="P"/><ExternalBond atomName="O3'"/>
  </Residue>
  <Residue name="DA3">
   <Atom name="P" type="DNA-P" charge="1.1659"/>
   <Atom name="OP1" type="DNA-O2" charge="-0.7761"/>
   <Atom name="OP2" type="DNA-O2" charge="-0.7761"/>
   <Atom name="O5'" type="DNA-OS" charge="-0.4954"/>
   <Atom name="C5'" type="DNA-CJ" charge="-0.0069"/>
   <Atom name="H5'" type="DNA-H1" charge="0.0754"/>
   <Atom name="H5''" type="DNA-H1" charge="0.0754"/>
   <Atom name="C4'" type="DNA-CT" charge="0.1629"/>
   <Atom name="H4'" type="DNA-H1" charge="0.1176"/>
   <Atom name="O4'" type="DNA-OS" charge="-0.3691"/>
   <Atom name="C1'" type="DNA-CT" charge="0.0431"/>
   <Atom name="H1'" type="DNA-H2" charge="0.1838"/>
   <Atom name="N9" type="DNA-N*" charge="-0.0268"/>
   <Atom name="C8" type="DNA-C2" charge="0.1607"/>
   <Atom name="H8" type="DNA-H5" charge="0.1877"/>
   <Atom name="N7" type="DNA-NB" charge="-0.6175"/>
   <Atom name="C5" type="DNA-CB" charge="0.0725"/>
   <Atom name="C6" type="DNA-CA" charge="0.6897"/>
   <Atom name="N6" type="DNA-N2" charge="-0.9123"/>
   <Atom name="H61" type="DNA-H" charge="0.4167"/>
   <Atom name="H62" type="DNA-H" charge="0.4167"/>
   <Atom name="N1" type="DNA-NC" charge="-0.7624"/>
   <Atom name="C2" type="DNA-CQ" charge="0.5716"/>
   <Atom name="H2" type="DNA-H5" charge="0.0598"/>
   <Atom name="N3" type="DNA-NC" charge="-0.7417"/>
   <Atom name="C4" type="DNA-CB" charge="0.38"/>
   <Atom name="C3'" type="DNA-C7" charge="0.0713"/>
   <Atom name="H3'" type="DNA-H1" charge="0.0985"/>
   <Atom name="C2'" type="DNA-CT" charge="-0.0854"/>
   <Atom name="H2'" type="DNA-HC" charge="0.0718"/>
   <Atom name="H2''" type="DNA-HC" charge="0.0718"/>
   <Atom name="O3'" type="DNA-OH" charge="-0.6549"/>
   <Atom name="HO3'" type="DNA-HO" charge="0.4396"/>
   <Bond atomName1="P" atomName2="OP1"/><Bond atomName1="P" atomName2="OP2"/><Bond atomName1="P" atomName2="O5'"/>
   <Bond atomName1="O5'" atomName2="C5'"/><Bond atomName1="C5'" atomName2="H5'"/><Bond atomName1="C5'" atomName2="H5''"/>
   <Bond atomName1="C5'" atomName2="C4'"/><Bond atomName1="C4'" atomName2="H4'"/><Bond atomName1="C4'" atomName2="O4'"/>
   <Bond atomName1="C4'" atomName2="C3'"/><Bond atomName1="O4'" atomName2="C1'"/><Bond atomName1="C1'" atomName2="H1'"/>
   <Bond atomName1="C1'" atomName2="N9"/><Bond atomName1="C1'" atomName2="C2'"/><Bond atomName1="N9" atomName2="C8"/>
   <Bond atomName1="N9" atomName2="C4"/><Bond atomName1="C8" atomName2="H8"/><Bond atomName1="C8" atomName2="N7"/>
   <Bond atomName1="N7" atomName2="C5"/><Bond atomName1="C5" atomName2="C6"/><Bond atomName1="C5" atomName2="C4"/>
   <Bond atomName1="C6" atomName2="N6"/><Bond atomName1="C6" atomName2="N1"/><Bond atomName1="N6" atomName2="H61"/>
   <Bond atomName1="N6" atomName2="H62"/><Bond atomName1="N1" atomName2="C2"/><Bond atomName1="C2" atomName2="H2"/>
   <Bond atomName1="C2" atomName2="N3"/><Bond atomName1="N3" atomName2="C4"/><Bond atomName1="C3'" atomName2="H3'"/>
   <Bond atomName1="C3'" atomName2="C2'"/><Bond atomName1="C3'" atomName2="O3'"/><Bond atomName1="C2'" atomName2="H2'"/>
   <Bond atomName1="C2'" atomName2="H2''"/><Bond atomName1="O3'" atomName2="HO3'"/>
   <ExternalBond atomName="P"/>
  </Residue>
  <Residue name="DA5">
   <Atom name="HO5'" type="DNA-HO" charge="0.4422"/>
   <Atom name="O5'" type="DNA-OH" charge="-0.6318"/>
   <Atom name="C5'" type="DNA-CJ" charge="-0.0069"/>
   <Atom name="H5'" type="DNA-H1" charge="0.0754"/>
   <Atom name="H5''" type="DNA-H1" charge="0.0754"/>
   <Atom name="C4'" type="DNA-CT" charge="0.1629"/>
   <Atom name="H4'" type="DNA-H1" charge="0.1176"/>
   <Atom name="O4'" type="DNA-OS" charge="-0.3691"/>
   <Atom name="C1'" type="DNA-CT" charge="0.0431"/>
   <Atom name="H1'" type="DNA-H2" charge="0.1838"/>
   <Atom name="N9" type="DNA-N*" charge="-0.0268"/>
   <Atom name="C8" type="DNA-C2" charge="0.1607"/>
   <Atom name="H8" type="DNA-H5" charge="0.1877"/>
   <Atom name="N7" type="DNA-NB" charge="-0.6175"/>
   <Atom name="C5" type="DNA-CB" charge="0.0725"/>
   <Atom name="C6" type="DNA-CA" charge="0.6897"/>
   <Atom name="N6" type="DNA-N2" charge="-0.9123"/>
   <Atom name="H61" type="DNA-H" charge="0.4167"/>
   <Atom name="H62" type="DNA-H" charge="0.4167"/>
   <Atom name="N1" type="DNA-NC" charge="-0.7624"/>
   <Atom name="C2" type="DNA-CQ" charge="0.5716"/>
   <Atom name="H2" type="DNA-H5" charge="0.0598"/>
   <Atom name="N3" type="DNA-NC" charge="-0.7417"/>
   <Atom name="C4" type="DNA-CB" charge="0.38"/>
   <Atom name="C3'" type="DNA-C7" charge="0.0713"/>
   <Atom name="H3'" type="DNA-H1" charge="0.0985"/>
   <Atom name="C2'" type="DNA-CT" charge="-0.0854"/>
   <Atom name="H2'" type="DNA-HC" charge="0.0718"/>
   <Atom name="H2''" type="DNA-HC" charge="0.0718"/>
   <Atom name="O3'" type="DNA-OS" charge="-0.5232"/>
   <Bond atomName1="HO5'" atomName2="O5'"/><Bond atomName1="O5'" atomName2="C5'"/><Bond atomName1="C5'" atomName2="H5'"/>
   <Bond atomName1="C5'" atomName2="H5''"/><Bond atomName1="C5'" atomName2="C4'"/><Bond atomName1="C4'" atomName2="H4'"/>
   <Bond atomName1="C4'" atomName2="O4'"/><Bond atomName1="C4'" atomName2="C3'"/><Bond atomName1="O4'" atomName2="C1'"/>
   <Bond atomName1="C1'" atomName2="H1'"/><Bond atomName1="C1'" atomName2="N9"/><Bond atomName1="C1'" atomName2="C2'"/>
   <Bond atomName1="N9" atomName2="C8"/><Bond atomName1="N9" atomName2="C4"/><Bond atomName1="C8" atomName2="H8"/>
   <Bond atomName1="C8" atomName2="N7"/><Bond atomName1="N7" atomName2="C5"/><Bond atomName1="C5" atomName2="C6"/>
   <Bond atomName1="C5" atomName2="C4"/><Bond atomName1="C6" atomName2="N6"/><Bond atomName1="C6" atomName2="N1"/>
   <Bond atomName1="N6" atomName2="H61"/><Bond atomName1="N6" atomName2="H62"/><Bond atomName1="N1" atomName2="C2"/>
   <Bond atomName1="C2" atomName2="H2"/><Bond atomName1="C2" atomName2="N3"/><Bond atomName1="N3" atomName2="C4"/>
   <Bond atomName1="C3'" atomName2="H3'"/><Bond atomName1="C3'" atomName2="C2'"/><Bond atomName1="C3'" atomName2="O3'"/>
   <Bond atomName1="C2'" atomName2="H2'"/><Bond atomName1="C2'" atomName2="H2''"/>
   <ExternalBond atomName="O3'"/>
  </Residue>
  <Residue name="DAN">
   <Atom name="HO5'" type="DNA-HO" charge="0.4422"/>
   <Atom name="O5'" type="DNA-OH" charge="-0.6318"/>
   <Atom name="C5'" type="DNA-CJ" charge="-0.0069"/>
   <Atom name="H5'" type="DNA-H1" charge="0.0754"/>
   <Atom name="H5''" type="DNA-H1" charge="0.0754"/>
   <Atom name="C4'" type="DNA-CT" charge="0.1629"/>
   <Atom name="H4'" type="DNA-H1" charge="0.1176"/>
   <Atom name="O4'" type="DNA-OS" charge="-0.3691"/>
   <Atom name="C1'" type="DNA-CT" charge="0.0431"/>
   <Atom name="H1'" type="DNA-H2" charge="0.1838"/>
   <Atom name="N9" type="DNA-N*" charge="-0.0268"/>
   <Atom name="C8" type="DNA-C2" charge="0.1607"/>
   <Atom name="H8" type="DNA-H5" charge="0.1877"/>
   <Atom name="N7" type="DNA-NB" charge="-0.6175"/>
   <Atom name="C5" type="DNA-CB" charge="0.0725"/>
   <Atom name="C6" type="DNA-CA" charge="0.6897"/>
   <Atom name="N6" type="DNA-N2" charge="-0.9123"/>
   <Atom name="H61" type="DNA-H" charge="0.4167"/>
   <Atom name="H62" type="DNA-H" charge="0.4167"/>
   <Atom name="N1" type="DNA-NC" charge="-0.7624"/>
   <Atom name="C2" type="DNA-CQ" charge="0.5716"/>
   <Atom name="H2" type="DNA-H5" charge="0.0598"/>
   <Atom name="N3" type="DNA-NC" charge="-0.7417"/>
   <Atom name="C4" type="DNA-CB" charge="0.38"/>
   <Atom name="C3'" type="DNA-C7" charge="0.0713"/>
   <Atom name="H3'" type="DNA-H1" charge="0.0985"/>
   <Atom name="C2'" type="DNA-CT" charge="-0.0854"/>
   <Atom name="H2'" type="DNA-HC" charge="0.0718"/>
   <Atom name="H2''" type="DNA-HC" charge="0.0718"/>
   <Atom name="O3'" type="DNA-OH" charge="-0.6549"/>
   <Atom name="HO3'" type="DNA-HO" charge="0.4396"/>
   <Bond atomName1="HO5'" atomName2="O5'"/><Bond atomName1="O5'" atomName2="C5'"/><Bond atomName1="C5'" atomName2="H5'"/>
   <Bond atomName1="C5'" atomName2="H5''"/><Bond atomName1="C5'" atomName2="C4'"/><Bond atomName1="C4'" atomName2="H4'"/>
   <Bond atomName1="C4'" atomName2="O4'"/><Bond atomName1="C4'" atomName2="C3'"/><Bond atomName1="O4'" atomName2="C1'"/>
   <Bond atomName1="C1'" atomName2="H1'"/><Bond atomName1="C1'" atomName2="N9"/><Bond atomName1="C1'" atomName2="C2'"/>
   <Bond atomName1="N9" atomName2="C8"/><Bond atomName1="N9" atomName2="C4"/><Bond atomName1="C8" atomName2="H8"/>
   <Bond atomName1="C8" atomName2="N7"/><Bond atomName1="N7" atomName2="C5"/><Bond atomName1="C5" atomName2="C6"/>
   <Bond atomName1="C5" atomName2="C4"/><Bond atomName1="C6" atomName2="N6"/><Bond atomName1="C6" atomName2="N1"/>
   <Bond atomName1="N6" atomName2="H61"/><Bond atomName1="N6" atomName2="H62"/><Bond atomName1="N1" atomName2="C2"/>
   <Bond atomName1="C2" atomName2="H2"/><Bond atomName1="C2" atomName2="N3"/><Bond atomName1="N3" atomName2="C4"/>
   <Bond atomName1="C3'" atomName2="H3'"/><Bond atomName1="C3'" atomName2="C2'"/><Bond atomName1="C3'" atomName2="O3'"/>
   <Bond atomName1="C2'" atomName2="H2'"/><Bond atomName1="C2'" atomName2="H2''"/><Bond atomName1="O3'" atomName2="HO3'"/>
  </Residue>
  <Residue name="DC">
   <Atom name="P" type="DNA-P" charge="1.1659"/>
   <Atom name="OP1" type="DNA-O2" charge="-0.7761"/>
   <Atom name="OP2" type="DNA-O2" charge="-0.7761"/>
   <Atom name="O5'" type="DNA-OS" charge="-0.4954"/>
   <Atom name="C5'" type="DNA-CJ" charge="-0.0069"/>
   <Atom name="H5'" type="DNA-H1" charge="0.0754"/>
   <Atom name="H5''" type="DNA-H1" charge="0.0754"/>
   <Atom name="C4'" type="DNA-CT" charge="0.1629"/>
   <Atom name="H4'" type="DNA-H1" charge="0.1176"/>
   <Atom name="O4'" type="DNA-OS" charge="-0.3691"/>
   <Atom name="C1'" type="DNA-CT" charge="-0.0116"/>
   <Atom name="H1'" type="DNA-H2" charge="0.1963"/>
   <Atom name="N1" type="DNA-N*" charge="-0.0339"/>
   <Atom name="C6" type="DNA-C1" charge="-0.0183"/>
   <Atom name="H6" type="DNA-H4" charge="0.2293"/>
   <Atom name="C5" type="DNA-C1" charge="-0.5222"/>
   <Atom name="H5" type="DNA-HA" charge="0.1863"/>
   <Atom name="C4" type="DNA-CA" charge="0.8439"/>
   <Atom name="N4" type="DNA-N2" charge="-0.9773"/>
   <Atom name="H41" type="DNA-H" charge="0.4314"/>
   <Atom name="H42" type="DNA-H" charge="0.4314"/>
   <Atom name="N3" type="DNA-NC" charge="-0.7748"/>
   <Atom name="C2" type="DNA-C" charge="0.7959"/>
   <Atom name="O2" type="DNA-O" charge="-0.6548"/>
   <Atom name="C3'" type="DNA-C7" charge="0.0713"/>
   <Atom name="H3'" type="DNA-H1" charge="0.0985"/>
   <Atom name="C2'" type="DNA-CT" charge="-0.0854"/>
   <Atom name="H2'" type="DNA-HC" charge="0.0718"/>
   <Atom name="H2''" type="DNA-HC" charge="0.0718"/>
   <Atom name="O3'" type="DNA-OS" charge="-0.5232"/>
   <Bond atomName1="P" atomName2="OP1"/><Bond atomName1="P" atomName2="OP2"/><Bond atomName1="P" atomName2="O5'"/>
   <Bond atomName1="O5'" atomName2="C5'"/><Bond atomName1="C5'" atomName2="H5'"/><Bond atomName1="C5'" atomName2="H5''"/>
   <Bond atomName1="C5'" atomName2="C4'"/><Bond atomName1="C4'" atomName2="H4'"/><Bond atomName1="C4'" atomName2="O4'"/>
   <Bond atomName1="C4'" atomName2="C3'"/><Bond atomName1="O4'" atomName2="C1'"/><Bond atomName1="C1'" atomName2="H1'"/>
   <Bond atomName1="C1'" atomName2="N1"/><Bond atomName1="C1'" atomName2="C2'"/><Bond atomName1="N1" atomName2="C6"/>
   <Bond atomName1="N1" atomName2="C2"/><Bond atomName1="C6" atomName2="H6"/><Bond atomName1="C6" atomName2="C5"/>
   <Bond atomName1="C5" atomName2="H5"/><Bond atomName1="C5" atomName2="C4"/><Bond atomName1="C4" atomName2="N4"/>
   <Bond atomName1="C4" atomName2="N3"/><Bond atomName1="N4" atomName2="H41"/><Bond atomName1="N4" atomName2="H42"/>
   <Bond atomName1="N3" atomName2="C2"/><Bond atomName1="C2" atomName2="O2"/><Bond atomName1="C3'" atomName2="H3'"/>
   <Bond atomName1="C3'" atomName2="C2'"/><Bond atomName1="C3'" atomName2="O3'"/><Bond atomName1="C2'" atomName2="H2'"/>
   <Bond atomName1="C2'" atomName2="H2''"/>
   <ExternalBond atomName="P"/><ExternalBond atomName="O3'"/>
  </Residue>
  <Residue name="DC3">
   <Atom name="P" type="DNA-P" charge="1.1659"/>
   <Atom name="OP1" type="DNA-O2" charge="-0.7761"/>
   <Atom name="OP2" type="DNA-O2" charge="-0.7761"/>
   <Atom name="O5'" type="DNA-OS" charge="-0.4954"/>
   <Atom name="C5'" type="DNA-CJ" charge="-0.0069"/>
   <Atom name="H5'" type="DNA-H1" charge="0.0754"/>
   <Atom name="H5''" type="DNA-H1" charge="0.0754"/>
   <Atom name="C4'" type="DNA-CT" charge="0.1629"/>
   <Atom name="H4'" type="DNA-H1" charge="0.1176"/>
   <Atom name="O4'" type="DNA-OS" charge="-0.3691"/>
   <Atom name="C1'" type="DNA-CT" charge="-0.0116"/>
   <Atom name="H1'" type="DNA-H2" charge="0.1963"/>
   <Atom name="N1" type="DNA-N*" charge="-0.0339"/>
   <Atom name="C6" type="DNA-C1" charge="-0.0183"/>
   <Atom name="H6" type="DNA-H4" charge="0.2293"/>
   <Atom name="C5" type="DNA-C1" charge="-0.5222"/>
   <Atom name="H5" type="DNA-HA" charge="0.1863"/>
   <Atom name="C4" type="DNA-CA" charge="0.8439"/>
   <Atom name="N4" type="DNA-N2" charge="-0.9773"/>
   <Atom name="H41" type="DNA-H" charge="0.4314"/>
   <Atom name="H42" type="DNA-H" charge="0.4314"/>
   <Atom name="N3" type="DNA-NC" charge="-0.7748"/>
   <Atom name="C2" type="DNA-C" charge="0.7959"/>
   <Atom name="O2" type="DNA-O" charge="-0.6548"/>
   <Atom name="C3'" type="DNA-C7" charge="0.0713"/>
   <Atom name="H3'" type="DNA-H1" charge="0.0985"/>
   <Atom name="C2'" type="DNA-CT" charge="-0.0854"/>
   <Atom name="H2'" type="DNA-HC" charge="0.0718"/>
   <Atom name="H2''" type="DNA-HC" charge="0.0718"/>
   <Atom name="O3'" type="DNA-OH" charge="-0.6549"/>
   <Atom name="HO3'" type="DNA-HO" charge="0.4396"/>
   <Bond atomName1="P" atomName2="OP1"/><Bond atomName1="P" atomName2="OP2"/><Bond atomName1="P" atomName2="O5'"/>
   <Bond atomName1="O5'" atomName2="C5'"/><Bond atomName1="C5'" atomName2="H5'"/><Bond atomName1="C5'" atomName2="H5''"/>
   <Bond atomName1="C5'" atomName2="C4'"/><Bond atomName1="C4'" atomName2="H4'"/><Bond atomName1="C4'" atomName2="O4'"/>
   <Bond atomName1="C4'" atomName2="C3'"/><Bond atomName1="O4'" atomName2="C1'"/><Bond atomName1="C1'" atomName2="H1'"/>
   <Bond atomName1="C1'" atomName2="N1"/><Bond atomName1="C1'" atomName2="C2'"/><Bond atomName1="N1" atomName2="C6"/>
   <Bond atomName1="N1" atomName2="C2"/><Bond atomName1="C6" atomName2="H6"/><Bond atomName1="C6" atomName2="C5"/>
   <Bond atomName1="C5" atomName2="H5"/><Bond atomName1="C5" atomName2="C4"/><Bond atomName1="C4" atomName2="N4"/>
   <Bond atomName1="C4" atomName2="N3"/><Bond atomName1="N4" atomName2="H41"/><Bond atomName1="N4" atomName2="H42"/>
   <Bond atomName1="N3" atomName2="C2"/><Bond atomName1="C2" atomName2="O2"/><Bond atomName1="C3'" atomName2="H3'"/>
   <Bond atomName1="C3'" atomName2="C2'"/><Bond atomName1="C3'" atomName2="O3'"/><Bond atomName1="C2'" atomName2="H2'"/>
   <Bond atomName1="C2'" atomName2="H2''"/><Bond atomName1="O3'" atomName2="HO3'"/>
   <ExternalBond atomName="P"/>
  </Residue>
  <Residue name="DC5">
   <Atom name="HO5'" type="DNA-HO" charge="0.4422"/>
   <Atom name="O5'" type="DNA-OH" charge="-0.6318"/>
   <Atom name="C5'" type="DNA-CJ" charge="-0.0069"/>
   <Atom name="H5'" type="DNA-H1" charge="0.0754"/>
   <Atom name="H5''" type="DNA-H1" charge="0.0754"/>
   <Atom name="C4'" type="DNA-CT" charge="0.1629"/>
   <Atom name="H4'" type="DNA-H1" charge="0.1176"/>
   <Atom name="O4'" type="DNA-OS" charge="-0.3691"/>
   <Atom name="C1'" type="DNA-CT" charge="-0.0116"/>
   <Atom name="H1'" type="DNA-H2" charge="0.1963"/>
   <Atom name="N1" type="DNA-N*" charge="-0.0339"/>
   <Atom name="C6" type="DNA-C1" charge="-0.0183"/>
   <Atom name="H6" type="DNA-H4" charge="0.2293"/>
   <Atom name="C5" type="DNA-C1" charge="-0.5222"/>
   <Atom name="H5" type="DNA-HA" charge="0.1863"/>
   <Atom name="C4" type="DNA-CA" charge="0.8439"/>
   <Atom name="N4" type="DNA-N2" charge="-0.9773"/>
   <Atom name="H41" type="DNA-H" charge="0.4314"/>
   <Atom name="H42" type="DNA-H" charge="0.4314"/>
   <Atom name="N3" type="DNA-NC" charge="-0.7748"/>
   <Atom name="C2" type="DNA-C" charge="0.7959"/>
   <Atom name="O2" type="DNA-O" charge="-0.6548"/>
   <Atom name="C3'" type="DNA-C7" charge="0.0713"/>
   <Atom name="H3'" type="DNA-H1" charge="0.0985"/>
   <Atom name="C2'" type="DNA-CT" charge="-0.0854"/>
   <Atom name="H2'" type="DNA-HC" charge="0.0718"/>
   <Atom name="H2''" type="DNA-HC" charge="0.0718"/>
   <Atom name="O3'" type="DNA-OS" charge="-0.5232"/>
   <Bond atomName1="HO5'" atomName2="O5'"/><Bond atomName1="O5'" atomName2="C5'"/><Bond atomName1="C5'" atomName2="H5'"/>
   <Bond atomName1="C5'" atomName2="H5''"/><Bond atomName1="C5'" atomName2="C4'"/><Bond atomName1="C4'" atomName2="H4'"/>
   <Bond atomName1="C4'" atomName2="O4'"/><Bond atomName1="C4'" atomName2="C3'"/><Bond atomName1="O4'" atomName2="C1'"/>
   <Bond atomName1="C1'" atomName2="H1'"/><Bond atomName1="C1'" atomName2="N1"/><Bond atomName1="C1'" atomName2="C2'"/>
   <Bond atomName1="N1" atomName2="C6"/><Bond atomName1="N1" atomName2="C2"/><Bond atomName1="C6" atomName2="H6"/>
   <Bond atomName1="C6" atomName2="C5"/><Bond atomName1="C5" atomName2="H5"/><Bond atomName1="C5" atomName2="C4"/>
   <Bond atomName1="C4" atomName2="N4"/><Bond atomName1="C4" atomName2="N3"/><Bond atomName1="N4" atomName2="H41"/>
   <Bond atomName1="N4" atomName2="H42"/><Bond atomName1="N3" atomName2="C2"/><Bond atomName1="C2" atomName2="O2"/>
   <Bond atomName1="C3'" atomName2="H3'"/><Bond atomName1="C3'" atomName2="C2'"/><Bond atomName1="C3'" atomName2="O3'"/>
   <Bond atomName1="C2'" atomName2="H2'"/><Bond atomName1="C2'" atomName2="H2''"/>
   <ExternalBond atomName="O3'"/>
  </Residue>
  <Residue name="DCN">
   <Atom name="HO5'" type="DNA-HO" charge="0.4422"/>
   <Atom name="O5'" type="DNA-OH" charge="-0.6318"/>
   <Atom name="C5'" type="DNA-CJ" charge="-0.0069"/>
   <Atom name="H5'" type="DNA-H1" charge="0.0754"/>
   <Atom name="H5''" type="DNA-H1" charge="0.0754"/>
   <Atom name="C4'" type="DNA-CT" charge="0.1629"/>
   <Atom name="H4'" type="DNA-H1" charge="0.1176"/>
   <Atom name="O4'" type="DNA-OS" charge="-0.3691"/>
   <Atom name="C1'" type="DNA-CT" charge="-0.0116"/>
   <Atom name="H1'" type="DNA-H2" charge="0.1963"/>
   <Atom name="N1" type="DNA-N*" charge="-0.0339"/>
   <Atom name="C6" type="DNA-C1" charge="-0.0183"/>
   <Atom name="H6" type="DNA-H4" charge="0.2293"/>
   <Atom name="C5" type="DNA-C1" charge="-0.5222"/>
   <Atom name="H5" type="DNA-HA" charge="0.1863"/>
   <Atom name="C4" type="DNA-CA" charge="0.8439"/>
   <Atom name="N4" type="DNA-N2" charge="-0.9773"/>
   <Atom name="H41" type="DNA-H" charge="0.4314"/>
   <Atom name="H42" type="DNA-H" charge="0.4314"/>
   <Atom name="N3" type="DNA-NC" charge="-0.7748"/>
   <Atom name="C2" type="DNA-C" charge="0.7959"/>
   <Atom name="O2" type="DNA-O" charge="-0.6548"/>
   <Atom name="C3'" type="DNA-C7" charge="0.0713"/>
   <Atom name="H3'" type="DNA-H1" charge="0.0985"/>
   <Atom name="C2'" type="DNA-CT" charge="-0.0854"/>
   <Atom name="H2'" type="DNA-HC" charge="0.0718"/>
   <Atom name="H2''" type="DNA-HC" charge="0.0718"/>
   <Atom name="O3'" type="DNA-OH" charge="-0.6549"/>
   <Atom name="HO3'" type="DNA-HO" charge="0.4396"/>
   <Bond atomName1="HO5'" atomName2="O5'"/><Bond atomName1="O5'" atomName2="C5'"/><Bond atomName1="C5'" atomName2="H5'"/>
   <Bond atomName1="C5'" atomName2="H5''"/><Bond atomName1="C5'" atomName2="C4'"/><Bond atomName1="C4'" atomName2="H4'"/>
   <Bond atomName1="C4'" atomName2="O4'"/><Bond atomName1="C4'" atomName2="C3'"/><Bond atomName1="O4'" atomName2="C1'"/>
   <Bond atomName1="C1'" atomName2="H1'"/><Bond atomName1="C1'" atomName2="N1"/><Bond atomName1="C1'" atomName2="C2'"/>
   <Bond atomName1="N1" atomName2="C6"/><Bond atomName1="N1" atomName2="C2"/><Bond atomName1="C6" atomName2="H6"/>
   <Bond atomName1="C6" atomName2="C5"/><Bond atomName1="C5" atomName2="H5"/><Bond atomName1="C5" atomName2="C4"/>
   <Bond atomName1="C4" atomName2="N4"/><Bond atomName1="C4" atomName2="N3"/><Bond atomName1="N4" atomName2="H41"/>
   <Bond atomName1="N4" atomName2="H42"/><Bond atomName1="N3" atomName2="C2"/><Bond atomName1="C2" atomName2="O2"/>
   <Bond atomName1="C3'" atomName2="H3'"/><Bond atomName1="C3'" atomName2="C2'"/><Bond atomName1="C3'" atomName2="O3'"/>
   <Bond atomName1="C2'" atomName2="H2'"/><Bond atomName1="C2'" atomName2="H2''"/><Bond atomName1="O3'" atomName2="HO3'"/>
  </Residue>
  <Residue name="DG">
   <Atom name="P" type="DNA-P" charge="1.1659"/>
   <Atom name="OP1" type="DNA-O2" charge="-0.7761"/>
   <Atom name="OP2" type="DNA-O2" charge="-0.7761"/>
   <Atom name="O5'" type="DNA-OS" charge="-0.4954"/>
   <Atom name="C5'" type="DNA-CJ" charge="-0.0069"/>
   <Atom name="H5'" type="DNA-H1" charge="0.0754"/>
   <Atom name="H5''" type="DNA-H1" charge="0.0754"/>
   <Atom name="C4'" type="DNA-CT" charge="0.1629"/>
   <Atom name="H4'" type="DNA-H1" charge="0.1176"/>
   <Atom name="O4'" type="DNA-OS" charge="-0.3691"/>
   <Atom name="C1'" type="DNA-CT" charge="0.0358"/>
   <Atom name="H1'" type="DNA-H2" charge="0.1746"/>
   <Atom name="N9" type="DNA-N*" charge="0.0577"/>
   <Atom name="C8" type="DNA-CK" charge="0.0736"/>
   <Atom name="H8" type="DNA-H5" charge="0.1997"/>
   <Atom name="N7" type="DNA-NB" charge="-0.5725"/>
   <Atom name="C5" type="DNA-CB" charge="0.1991"/>
   <Atom name="C6" type="DNA-C" charge="0.4918"/>
   <Atom name="O6" type="DNA-O" charge="-0.5699"/>
   <Atom name="N1" type="DNA-NA" charge="-0.5053"/>
   <Atom name="H1" type="DNA-H" charge="0.352"/>
   <Atom name="C2" type="DNA-CA" charge="0.7432"/>
   <Atom name="N2" type="DNA-N2" charge="-0.923"/>
   <Atom name="H21" type="DNA-H" charge="0.4235"/>
   <Atom name="H22" type="DNA-H" charge="0.4235"/>
   <Atom name="N3" type="DNA-NC" charge="-0.6636"/>
   <Atom name="C4" type="DNA-CB" charge="0.1814"/>
   <Atom name="C3'" type="DNA-C7" charge="0.0713"/>
   <Atom name="H3'" type="DNA-H1" charge="0.0985"/>
   <Atom name="C2'" type="DNA-CT" charge="-0.0854"/>
   <Atom name="H2'" type="DNA-HC" charge="0.0718"/>
   <Atom name="H2''" type="DNA-HC" charge="0.0718"/>
   <Atom name="O3'" type="DNA-OS" charge="-0.5232"/>
   <Bond atomName1="P" atomName2="OP1"/><Bond atomName1="P" atomName2="OP2"/><Bond atomName1="P" atomName2="O5'"/>
   <Bond atomName1="O5'" atomName2="C5'"/><Bond atomName1="C5'" atomName2="H5'"/><Bond atomName1="C5'" atomName2="H5''"/>
   <Bond atomName1="C5'" atomName2="C4'"/><Bond atomName1="C4'" atomName2="H4'"/><Bond atomName1="C4'" atomName2="O4'"/>
   <Bond atomName1="C4'" atomName2="C3'"/><Bond atomName1="O4'" atomName2="C1'"/><Bond atomName1="C1'" atomName2="H1'"/>
   <Bond atomName1="C1'" atomName2="N9"/><Bond atomName1="C1'" atomName2="C2'"/><Bond atomName1="N9" atomName2="C8"/>
   <Bond atomName1="N9" atomName2="C4"/><Bond atomName1="C8" atomName2="H8"/><Bond atomName1="C8" atomName2="N7"/>
   <Bond atomName1="N7" atomName2="C5"/><Bond atomName1="C5" atomName2="C6"/><Bond atomName1="C5" atomName2="C4"/>
   <Bond atomName1="C6" atomName2="O6"/><Bond atomName1="C6" atomName2="N1"/><Bond atomName1="N1" atomName2="H1"/>
   <Bond atomName1="N1" atomName2="C2"/><Bond atomName1="C2" atomName2="N2"/><Bond atomName1="C2" atomName2="N3"/>
   <Bond atomName1="N2" atomName2="H21"/><Bond atomName1="N2" atomName2="H22"/><Bond atomName1="N3" atomName2="C4"/>
   <Bond atomName1="C3'" atomName2="H3'"/><Bond atomName1="C3'" atomName2="C2'"/><Bond atomName1="C3'" atomName2="O3'"/>
   <Bond atomName1="C2'" atomName2="H2'"/><Bond atomName1="C2'" atomName2="H2''"/>
   <ExternalBond atomName="P"/><ExternalBond atomName="O3'"/>
  </Residue>
  <Residue name="DG3">
   <Atom name="P" type="DNA-P" charge="1.1659"/>
   <Atom name="OP1" type="DNA-O2" charge="-0.7761"/>
   <Atom name="OP2" type="DNA-O2" charge="-0.7761"/>
   <Atom name="O5'" type="DNA-OS" charge="-0.4954"/>
   <Atom name="C5'" type="DNA-CJ" charge="-0.0069"/>
   <Atom name="H5'" type="DNA-H1" charge="0.0754"/>
   <Atom name="H5''" type="DNA-H1" charge="0.0754"/>
   <Atom name="C4'" type="DNA-CT" charge="0.1629"/>
   <Atom name="H4'" type="DNA-H1" charge="0.1176"/>
   <Atom name="O4'" type="DNA-OS" charge="-0.3691"/>
   <Atom name="C1'" type="DNA-CT" charge="0.0358"/>
   <Atom name="H1'" type="DNA-H2" charge="0.1746"/>
   <Atom name="N9" type="DNA-N*" charge="0.0577"/>
   <Atom name="C8" type="DNA-CK" charge="0.0736"/>
   <Atom name="H8" type="DNA-H5" charge="0.1997"/>
   <Atom name="N7" type="DNA-NB" charge="-0.5725"/>
   <Atom name="C5" type="DNA-CB" charge="0.1991"/>
   <Atom name="C6" type="DNA-C" charge="0.4918"/>
   <Atom name="O6" type="DNA-O" charge="-0.5699"/>
   <Atom name="N1" type="DNA-NA" charge="-0.5053"/>
   <Atom name="H1" type="DNA-H" charge="0.352"/>
   <Atom name="C2" type="DNA-CA" charge="0.7432"/>
   <Atom name="N2" type="DNA-N2" charge="-0.923"/>
   <Atom name="H21" type="DNA-H" charge="0.4235"/>
   <Atom name="H22" type="DNA-H" charge="0.4235"/>
   <Atom name="N3" type="DNA-NC" charge="-0.6636"/>
   <Atom name="C4" type="DNA-CB" charge="0.1814"/>
   <Atom name="C3'" type="DNA-C7" charge="0.0713"/>
   <Atom name="H3'" type="DNA-H1" charge="0.0985"/>
   <Atom name="C2'" type="DNA-CT" charge="-0.0854"/>
   <Atom name="H2'" type="DNA-HC" charge="0.0718"/>
   <Atom name="H2''" type="DNA-HC" charge="0.0718"/>
   <Atom name="O3'" type="DNA-OH" charge="-0.6549"/>
   <Atom name="HO3'" type="DNA-HO" charge="0.4396"/>
   <Bond atomName1="P" atomName2="OP1"/><Bond atomName1="P" atomName2="OP2"/><Bond atomName1="P" atomName2="O5'"/>
   <Bond atomName1="O5'" atomName2="C5'"/><Bond atomName1="C5'" atomName2="H5'"/><Bond atomName1="C5'" atomName2="H5''"/>
   <Bond atomName1="C5'" atomName2="C4'"/><Bond atomName1="C4'" atomName2="H4'"/><Bond atomName1="C4'" atomName2="O4'"/>
   <Bond atomName1="C4'" atomName2="C3'"/><Bond atomName1="O4'" atomName2="C1'"/><Bond atomName1="C1'" atomName2="H1'"/>
   <Bond atomName1="C1'" atomName2="N9"/><Bond atomName1="C1'" atomName2="C2'"/><Bond atomName1="N9" atomName2="C8"/>
   <Bond atomName1="N9" atomName2="C4"/><Bond atomName1="C8" atomName2="H8"/><Bond atomName1="C8" atomName2="N7"/>
   <Bond atomName1="N7" atomName2="C5"/><Bond atomName1="C5" atomName2="C6"/><Bond atomName1="C5" atomName2="C4"/>
   <Bond atomName1="C6" atomName2="O6"/><Bond atomName1="C6" atomName2="N1"/><Bond atomName1="N1" atomName2="H1"/>
   <Bond atomName1="N1" atomName2="C2"/><Bond atomName1="C2" atomName2="N2"/><Bond atomName1="C2" atomName2="N3"/>
   <Bond atomName1="N2" atomName2="H21"/><Bond atomName1="N2" atomName2="H22"/><Bond atomName1="N3" atomName2="C4"/>
   <Bond atomName1="C3'" atomName2="H3'"/><Bond atomName1="C3'" atomName2="C2'"/><Bond atomName1="C3'" atomName2="O3'"/>
   <Bond atomName1="C2'" atomName2="H2'"/><Bond atomName1="C2'" atomName2="H2''"/><Bond atomName1="O3'" atomName2="HO3'"/>
   <ExternalBond atomName="P"/>
  </Residue>
  <Residue name="DG5">
   <Atom name="HO5'" type="DNA-HO" charge="0.4422"/>
   <Atom name="O5'" type="DNA-OH" charge="-0.6318"/>
   <Atom name="C5'" type="DNA-CJ" charge="-0.0069"/>
   <Atom name="H5'" type="DNA-H1" charge="0.0754"/>
   <Atom name="H5''" type="DNA-H1" charge="0.0754"/>
   <Atom name="C4'" type="DNA-CT" charge="0.1629"/>
   <Atom name="H4'" type="DNA-H1" charge="0.1176"/>
   <Atom name="O4'" type="DNA-OS" charge="-0.3691"/>
   <Atom name="C1'" type="DNA-CT" charge="0.0358"/>
   <Atom name="H1'" type="DNA-H2" charge="0.1746"/>
   <Atom name="N9" type="DNA-N*" charge="0.0577"/>
   <Atom name="C8" type="DNA-CK" charge="0.0736"/>
   <Atom name="H8" type="DNA-H5" charge="0.1997"/>
   <Atom name="N7" type="DNA-NB" charge="-0.5725"/>
   <Atom name="C5" type="DNA-CB" charge="0.1991"/>
   <Atom name="C6" type="DNA-C" charge="0.4918"/>
   <Atom name="O6" type="DNA-O" charge="-0.5699"/>
   <Atom name="N1" type="DNA-NA" charge="-0.5053"/>
   <Atom name="H1" type="DNA-H" charge="0.352"/>
   <Atom name="C2" type="DNA-CA" charge="0.7432"/>
   <Atom name="N2" type="DNA-N2" charge="-0.923"/>
   <Atom name="H21" type="DNA-H" charge="0.4235"/>
   <Atom name="H22" type="DNA-H" charge="0.4235"/>
   <Atom name="N3" type="DNA-NC" charge="-0.6636"/>
   <Atom name="C4" type="DNA-CB" charge="0.1814"/>
   <Atom name="C3'" type="DNA-C7" charge="0.0713"/>
   <Atom name="H3'" type="DNA-H1" charge="0.0985"/>
   <Atom name="C2'" type="DNA-CT" charge="-0.0854"/>
   <Atom name="H2'" type="DNA-HC" charge="0.0718"/>
   <Atom name="H2''" type="DNA-HC" charge="0.0718"/>
   <Atom name="O3'" type="DNA-OS" charge="-0.5232"/>
   <Bond atomName1="HO5'" atomName2="O5'"/><Bond atomName1="O5'" atomName2="C5'"/><Bond atomName1="C5'" atomName2="H5'"/>
   <Bond atomName1="C5'" atomName2="H5''"/><Bond atomName1="C5'" atomName2="C4'"/><Bond atomName1="C4'" atomName2="H4'"/>
   <Bond atomName1="C4'" atomName2="O4'"/><Bond atomName1="C4'" atomName2="C3'"/><Bond atomName1="O4'" atomName2="C1'"/>
   <Bond atomName1="C1'" atomName2="H1'"/><Bond atomName1="C1'" atomName2="N9"/><Bond atomName1="C1'" atomName2="C2'"/>
   <Bond atomName1="N9" atomName2="C8"/><Bond atomName1="N9" atomName2="C4"/><Bond atomName1="C8" atomName2="H8"/>
   <Bond atomName1="C8" atomName2="N7"/><Bond atomName1="N7" atomName2="C5"/><Bond atomName1="C5" atomName2="C6"/>
   <Bond atomName1="C5" atomName2="C4"/><Bond atomName1="C6" atomName2="O6"/><Bond atomName1="C6" atomName2="N1"/>
   <Bond atomName1="N1" atomName2="H1"/><Bond atomName1="N1" atomName2="C2"/><Bond atomName1="C2" atomName2="N2"/>
   <Bond atomName1="C2" atomName2="N3"/><Bond atomName1="N2" atomName2="H21"/><Bond atomName1="N2" atomName2="H22"/>
   <Bond atomName1="N3" atomName2="C4"/><Bond atomName1="C3'" atomName2="H3'"/><Bond atomName1="C3'" atomName2="C2'"/>
   <Bond atomName1="C3'" atomName2="O3'"/><Bond atomName1="C2'" atomName2="H2'"/><Bond atomName1="C2'" atomName2="H2''"/>
   <ExternalBond atomName="O3'"/>
  </Residue>
  <Residue name="DGN">
   <Atom name="HO5'" type="DNA-HO" charge="0.4422"/>
   <Atom name="O5'" type="DNA-OH" charge="-0.6318"/>
   <Atom name="C5'" type="DNA-CJ" charge="-0.0069"/>
   <Atom name="H5'" type="DNA-H1" charge="0.0754"/>
   <Atom name="H5''" type="DNA-H1" charge="0.0754"/>
   <Atom name="C4'" type="DNA-CT" charge="0.1629"/>
   <Atom name="H4'" type="DNA-H1" charge="0.1176"/>
   <Atom name="O4'" type="DNA-OS" charge="-0.3691"/>
   <Atom name="C1'" type="DNA-CT" charge="0.0358"/>
   <Atom name="H1'" type="DNA-H2" charge="0.1746"/>
   <Atom name="N9" type="DNA-N*" charge="0.0577"/>
   <Atom name="C8" type="DNA-CK" charge="0.0736"/>
   <Atom name="H8" type="DNA-H5" charge="0.1997"/>
   <Atom name="N7" type="DNA-NB" charge="-0.5725"/>
   <Atom name="C5" type="DNA-CB" charge="0.1991"/>
   <Atom name="C6" type="DNA-C" charge="0.4918"/>
   <Atom name="O6" type="DNA-O" charge="-0.5699"/>
   <Atom name="N1" type="DNA-NA" charge="-0.5053"/>
   <Atom name="H1" type="DNA-H" charge="0.352"/>
   <Atom name="C2" type="DNA-CA" charge="0.7432"/>
   <Atom name="N2" type="DNA-N2" charge="-0.923"/>
   <Atom name="H21" type="DNA-H" charge="0.4235"/>
   <Atom name="H22" type="DNA-H" charge="0.4235"/>
   <Atom name="N3" type="DNA-NC" charge="-0.6636"/>
   <Atom name="C4" type="DNA-CB" charge="0.1814"/>
   <Atom name="C3'" type="DNA-C7" charge="0.0713"/>
   <Atom name="H3'" type="DNA-H1" charge="0.0985"/>
   <Atom name="C2'" type="DNA-CT" charge="-0.0854"/>
   <Atom name="H2'" type="DNA-HC" charge="0.0718"/>
   <Atom name="H2''" type="DNA-HC" charge="0.0718"/>
   <Atom name="O3'" type="DNA-OH" charge="-0.6549"/>
   <Atom name="HO3'" type="DNA-HO" charge="0.4396"/>
   <Bond atomName1="HO5'" atomName2="O5'"/><Bond atomName1="O5'" atomName2="C5'"/><Bond atomName1="C5'" atomName2="H5'"/>
   <Bond atomName1="C5'" atomName2="H5''"/><Bond atomName1="C5'" atomName2="C4'"/><Bond atomName1="C4'" atomName2="H4'"/>
   <Bond atomName1="C4'" atomName2="O4'"/><Bond atomName1="C4'" atomName2="C3'"/><Bond atomName1="O4'" atomName2="C1'"/>
   <Bond atomName1="C1'" atomName2="H1'"/><Bond atomName1="C1'" atomName2="N9"/><Bond atomName1="C1'" atomName2="C2'"/>
   <Bond atomName1="N9" atomName2="C8"/><Bond atomName1="N9" atomName2="C4"/><Bond atomName1="C8" atomName2="H8"/>
   <Bond atomName1="C8" atomName2="N7"/><Bond atomName1="N7" atomName2="C5"/><Bond atomName1="C5" atomName2="C6"/>
   <Bond atomName1="C5" atomName2="C4"/><Bond atomName1="C6" atomName2="O6"/><Bond atomName1="C6" atomName2="N1"/>
   <Bond atomName1="N1" atomName2="H1"/><Bond atomName1="N1" atomName2="C2"/><Bond atomName1="C2" atomName2="N2"/>
   <Bond atomName1="C2" atomName2="N3"/><Bond atomName1="N2" atomName2="H21"/><Bond atomName1="N2" atomName2="H22"/>
   <Bond atomName1="N3" atomName2="C4"/><Bond atomName1="C3'" atomName2="H3'"/><Bond atomName1="C3'" atomName2="C2'"/>
   <Bond atomName1="C3'" atomName2="O3'"/><Bond atomName1="C2'" atomName2="H2'"/><Bond atomName1="C2'" atomName2="H2''"/>
   <Bond atomName1="O3'" atomName2="HO3'"/>
  </Residue>
  <Residue name="DT">
   <Atom name="P" type="DNA-P" charge="1.1659"/>
   <Atom name="OP1" type="DNA-O2" charge="-0.7761"/>
   <Atom name="OP2" type="DNA-O2" charge="-0.7761"/>
   <Atom name="O5'" type="DNA-OS" charge="-0.4954"/>
   <Atom name="C5'" type="DNA-CJ" charge="-0.0069"/>
   <Atom name="H5'" type="DNA-H1" charge="0.0754"/>
   <Atom name="H5''" type="DNA-H1" charge="0.0754"/>
   <Atom name="C4'" type="DNA-CT" charge="0.1629"/>
   <Atom name="H4'" type="DNA-H1" charge="0.1176"/>
   <Atom name="O4'" type="DNA-OS" charge="-0.3691"/>
   <Atom name="C1'" type="DNA-CT" charge="0.068"/>
   <Atom name="H1'" type="DNA-H2" charge="0.1804"/>
   <Atom name="N1" type="DNA-N*" charge="-0.0239"/>
   <Atom name="C6" type="DNA-CM" charge="-0.2209"/>
   <Atom name="H6" type="DNA-H4" charge="0.2607"/>
   <Atom name="C5" type="DNA-CM" charge="0.0025"/>
   <Atom name="C7" type="DNA-CT" charge="-0.2269"/>
   <Atom name="H71" type="DNA-HC" charge="0.077"/>
   <Atom name="H72" type="DNA-HC" charge="0.077"/>
   <Atom name="H73" type="DNA-HC" charge="0.077"/>
   <Atom name="C4" type="DNA-C" charge="0.5194"/>
   <Atom name="O4" type="DNA-O" charge="-0.5563"/>
   <Atom name="N3" type="DNA-NA" charge="-0.434"/>
   <Atom name="H3" type="DNA-H" charge="0.342"/>
   <Atom name="C2" type="DNA-C" charge="0.5677"/>
   <Atom name="O2" type="DNA-O" charge="-0.5881"/>
   <Atom name="C3'" type="DNA-C7" charge="0.0713"/>
   <Atom name="H3'" type="DNA-H1" charge="0.0985"/>
   <Atom name="C2'" type="DNA-CT" charge="-0.0854"/>
   <Atom name="H2'" type="DNA-HC" charge="0.0718"/>
   <Atom name="H2''" type="DNA-HC" charge="0.0718"/>
   <Atom name="O3'" type="DNA-OS" charge="-0.5232"/>
   <Bond atomName1="P" atomName2="OP1"/><Bond atomName1="P" atomName2="OP2"/><Bond atomName1="P" atomName2="O5'"/>
   <Bond atomName1="O5'" atomName2="C5'"/><Bond atomName1="C5'" atomName2="H5'"/><Bond atomName1="C5'" atomName2="H5''"/>
   <Bond atomName1="C5'" atomName2="C4'"/><Bond atomName1="C4'" atomName2="H4'"/><Bond atomName1="C4'" atomName2="O4'"/>
   <Bond atomName1="C4'" atomName2="C3'"/><Bond atomName1="O4'" atomName2="C1'"/><Bond atomName1="C1'" atomName2="H1'"/>
   <Bond atomName1="C1'" atomName2="N1"/><Bond atomName1="C1'" atomName2="C2'"/><Bond atomName1="N1" atomName2="C6"/>
   <Bond atomName1="N1" atomName2="C2"/><Bond atomName1="C6" atomName2="H6"/><Bond atomName1="C6" atomName2="C5"/>
   <Bond atomName1="C5" atomName2="C7"/><Bond atomName1="C5" atomName2="C4"/><Bond atomName1="C7" atomName2="H71"/>
   <Bond atomName1="C7" atomName2="H72"/><Bond atomName1="C7" atomName2="H73"/><Bond atomName1="C4" atomName2="O4"/>
   <Bond atomName1="C4" atomName2="N3"/><Bond atomName1="N3" atomName2="H3"/><Bond atomName1="N3" atomName2="C2"/>
   <Bond atomName1="C2" atomName2="O2"/><Bond atomName1="C3'" atomName2="H3'"/><Bond atomName1="C3'" atomName2="C2'"/>
   <Bond atomName1="C3'" atomName2="O3'"/><Bond atomName1="C2'" atomName2="H2'"/><Bond atomName1="C2'" atomName2="H2''"/>
   <ExternalBond atomName="P"/><ExternalBond atomName="O3'"/>
  </Residue>
  <Residue name="DT3">
   <Atom name="P" type="DNA-P" charge="1.1659"/>
   <Atom name="OP1" type="DNA-O2" charge="-0.7761"/>
   <Atom name="OP2" type="DNA-O2" charge="-0.7761"/>
   <Atom name="O5'" type="DNA-OS" charge="-0.4954"/>
   <Atom name="C5'" type="DNA-CJ" charge="-0.0069"/>
   <Atom name="H5'" type="DNA-H1" charge="0.0754"/>
   <Atom name="H5''" type="DNA-H1" charge="0.0754"/>
   <Atom name="C4'" type="DNA-CT" charge="0.1629"/>
   <Atom name="H4'" type="DNA-H1" charge="0.1176"/>
   <Atom name="O4'" type="DNA-OS" charge="-0.3691"/>
   <Atom name="C1'" type="DNA-CT" charge="0.068"/>
   <Atom name="H1'" type="DNA-H2" charge="0.1804"/>
   <Atom name="N1" type="DNA-N*" charge="-0.0239"/>
   <Atom name="C6" type="DNA-CM" charge="-0.2209"/>
   <Atom name="H6" type="DNA-H4" charge="0.2607"/>
   <Atom name="C5" type="DNA-CM" charge="0.0025"/>
   <Atom name="C7" type="DNA-CT" charge="-0.2269"/>
   <Atom name="H71" type="DNA-HC" charge="0.077"/>
   <Atom name="H72" type="DNA-HC" charge="0.077"/>
   <Atom name="H73" type="DNA-HC" charge="0.077"/>
   <Atom name="C4" type="DNA-C" charge="0.5194"/>
   <Atom name="O4" type="DNA-O" charge="-0.5563"/>
   <Atom name="N3" type="DNA-NA" charge="-0.434"/>
   <Atom name="H3" type="DNA-H" charge="0.342"/>
   <Atom name="C2" type="DNA-C" charge="0.5677"/>
   <Atom name="O2" type="DNA-O" charge="-0.5881"/>
   <Atom name="C3'" type="DNA-C7" charge="0.0713"/>
   <Atom name="H3'" type="DNA-H1" charge="0.0985"/>
   <Atom name="C2'" type="DNA-CT" charge="-0.0854"/>
   <Atom name="H2'" type="DNA-HC" charge="0.0718"/>
   <Atom name="H2''" type="DNA-HC" charge="0.0718"/>
   <Atom name="O3'" type="DNA-OH" charge="-0.6549"/>
   <Atom name="HO3'" type="DNA-HO" charge="0.4396"/>
   <Bond atomName1="P" atomName2="OP1"/><Bond atomName1="P" atomName2="OP2"/><Bond atomName1="P" atomName2="O5'"/>
   <Bond atomName1="O5'" atomName2="C5'"/><Bond atomName1="C5'" atomName2="H5'"/><Bond atomName1="C5'" atomName2="H5''"/>
   <Bond atomName1="C5'" atomName2="C4'"/><Bond atomName1="C4'" atomName2="H4'"/><Bond atomName1="C4'" atomName2="O4'"/>
   <Bond atomName1="C4'" atomName2="C3'"/><Bond atomName1="O4'" atomName2="C1'"/><Bond atomName1="C1'" atomName2="H1'"/>
   <Bond atomName1="C1'" atomName2="N1"/><Bond atomName1="C1'" atomName2="C2'"/><Bond atomName1="N1" atomName2="C6"/>
   <Bond atomName1="N1" atomName2="C2"/><Bond atomName1="C6" atomName2="H6"/><Bond atomName1="C6" atomName2="C5"/>
   <Bond atomName1="C5" atomName2="C7"/><Bond atomName1="C5" atomName2="C4"/><Bond atomName1="C7" atomName2="H71"/>
   <Bond atomName1="C7" atomName2="H72"/><Bond atomName1="C7" atomName2="H73"/><Bond atomName1="C4" atomName2="O4"/>
   <Bond atomName1="C4" atomName2="N3"/><Bond atomName1="N3" atomName2="H3"/><Bond atomName1="N3" atomName2="C2"/>
   <Bond atomName1="C2" atomName2="O2"/><Bond atomName1="C3'" atomName2="H3'"/><Bond atomName1="C3'" atomName2="C2'"/>
   <Bond atomName1="C3'" atomName2="O3'"/><Bond atomName1="C2'" atomName2="H2'"/><Bond atomName1="C2'" atomName2="H2''"/>
   <Bond atomName1="O3'" atomName2="HO3'"/>
   <ExternalBond atomName="P"/>
  </Residue>
  <Residue name="DT5">
   <Atom name="HO5'" type="DNA-HO" charge="0.4422"/>
   <Atom name="O5'" type="DNA-OH" charge="-0.6318"/>
   <Atom name="C5'" type="DNA-CJ" charge="-0.0069"/>
   <Atom name="H5'" type="DNA-H1" charge="0.0754"/>
   <Atom name="H5''" type="DNA-H1" charge="0.0754"/>
   <Atom name="C4'" type="DNA-CT" charge="0.1629"/>
   <Atom name="H4'" type="DNA-H1" charge="0.1176"/>
   <Atom name="O4'" type="DNA-OS" charge="-0.3691"/>
   <Atom name="C1'" type="DNA-CT" charge="0.068"/>
   <Atom name="H1'" type="DNA-H2" charge="0.1804"/>
   <Atom name="N1" type="DNA-N*" charge="-0.0239"/>
   <Atom name="C6" type="DNA-CM" charge="-0.2209"/>
   <Atom name="H6" type="DNA-H4" charge="0.2607"/>
   <Atom name="C5" type="DNA-CM" charge="0.0025"/>
   <Atom name="C7" type="DNA-CT" charge="-0.2269"/>
   <Atom name="H71" type="DNA-HC" charge="0.077"/>
   <Atom name="H72" type="DNA-HC" charge="0.077"/>
   <Atom name="H73" type="DNA-HC" charge="0.077"/>
   <Atom name="C4" type="DNA-C" charge="0.5194"/>
   <Atom name="O4" type="DNA-O" charge="-0.5563"/>
   <Atom name="N3" type="DNA-NA" charge="-0.434"/>
   <Atom name="H3" type="DNA-H" charge="0.342"/>
   <Atom name="C2" type="DNA-C" charge="0.5677"/>
   <Atom name="O2" type="DNA-O" charge="-0.5881"/>
   <Atom name="C3'" type="DNA-C7" charge="0.0713"/>
   <Atom name="H3'" type="DNA-H1" charge="0.0985"/>
   <Atom name="C2'" type="DNA-CT" charge="-0.0854"/>
   <Atom name="H2'" type="DNA-HC" charge="0.0718"/>
   <Atom name="H2''" type="DNA-HC" charge="0.0718"/>
   <Atom name="O3'" type="DNA-OS" charge="-0.5232"/>
   <Bond atomName1="HO5'" atomName2="O5'"/><Bond atomName1="O5'" atomName2="C5'"/><Bond atomName1="C5'" atomName2="H5'"/>
   <Bond atomName1="C5'" atomName2="H5''"/><Bond atomName1="C5'" atomName2="C4'"/><Bond atomName1="C4'" atomName2="H4'"/>
   <Bond atomName1="C4'" atomName2="O4'"/><Bond atomName1="C4'" atomName2="C3'"/><Bond atomName1="O4'" atomName2="C1'"/>
   <Bond atomName1="C1'" atomName2="H1'"/><Bond atomName1="C1'" atomName2="N1"/><Bond atomName1="C1'" atomName2="C2'"/>
   <Bond atomName1="N1" atomName2="C6"/><Bond atomName1="N1" atomName2="C2"/><Bond atomName1="C6" atomName2="H6"/>
   <Bond atomName1="C6" atomName2="C5"/><Bond atomName1="C5" atomName2="C7"/><Bond atomName1="C5" atomName2="C4"/>
   <Bond atomName1="C7" atomName2="H71"/><Bond atomName1="C7" atomName2="H72"/><Bond atomName1="C7" atomName2="H73"/>
   <Bond atomName1="C4" atomName2="O4"/><Bond atomName1="C4" atomName2="N3"/><Bond atomName1="N3" atomName2="H3"/>
   <Bond atomName1="N3" atomName2="C2"/><Bond atomName1="C2" atomName2="O2"/><Bond atomName1="C3'" atomName2="H3'"/>
   <Bond atomName1="C3'" atomName2="C2'"/><Bond atomName1="C3'" atomName2="O3'"/><Bond atomName1="C2'" atomName2="H2'"/>
   <Bond atomName1="C2'" atomName2="H2''"/>
   <ExternalBond atomName="O3'"/>
  </Residue>
  <Residue name="DTN">
   <Atom name="HO5'" type="DNA-HO" charge="0.4422"/>
   <Atom name="O5'" type="DNA-OH" charge="-0.6318"/>
   <Atom name="C5'" type="DNA-CJ" charge="-0.0069"/>
   <Atom name="H5'" type="DNA-H1" charge="0.0754"/>
   <Atom name="H5''" type="DNA-H1" charge="0.0754"/>
   <Atom name="C4'" type="DNA-CT" charge="0.1629"/>
   <Atom name="H4'" type="DNA-H1" charge="0.1176"/>
   <Atom name="O4'" type="DNA-OS" charge="-0.3691"/>
   <Atom name="C1'" type="DNA-CT" charge="0.068"/>
   <Atom name="H1'" type="DNA-H2" charge="0.1804"/>
   <Atom name="N1" type="DNA-N*" charge="-0.0239"/>
   <Atom name="C6" type="DNA-CM" charge="-0.2209"/>
   <Atom name="H6" type="DNA-H4" charge="0.2607"/>
   <Atom name="C5" type="DNA-CM" charge="0.0025"/>
   <Atom name="C7" type="DNA-CT" charge="-0.2269"/>
   <Atom name="H71" type="DNA-HC" charge="0.077"/>
   <Atom name="H72" type="DNA-HC" charge="0.077"/>
   <Atom name="H73" type="DNA-HC" charge="0.077"/>
   <Atom name="C4" type="DNA-C" charge="0.5194"/>
   <Atom name="O4" type="DNA-O" charge="-0.5563"/>
   <Atom name="N3" type="DNA-NA" charge="-0.434"/>
   <Atom name="H3" type="DNA-H" charge="0.342"/>
   <Atom name="C2" type="DNA-C" charge="0.5677"/>
   <Atom name="O2" type="DNA-O" charge="-0.5881"/>
   <Atom name="C3'" type="DNA-C7" charge="0.0713"/>
   <Atom name="H3'" type="DNA-H1" charge="0.0985"/>
   <Atom name="C2'" type="DNA-CT" charge="-0.0854"/>
   <Atom name="H2'" type="DNA-HC" charge="0.0718"/>
   <Atom name="H2''" type="DNA-HC" charge="0.0718"/>
   <Atom name="O3'" type="DNA-OH" charge="-0.6549"/>
   <Atom name="HO3'" type="DNA-HO" charge="0.4396"/>
   <Bond atomName1="HO5'" atomName2="O5'"/><Bond atomName1="O5'" atomName2="C5'"/><Bond atomName1="C5'" atomName2="H5'"/>
   <Bond atomName1="C5'" atomName2="H5''"/><Bond atomName1="C5'" atomName2="C4'"/><Bond atomName1="C4'" atomName2="H4'"/>
   <Bond atomName1="C4'" atomName2="O4'"/><Bond atomName1="C4'" atomName2="C3'"/><Bond atomName1="O4'" atomName2="C1'"/>
   <Bond atomName1="C1'" atomName2="H1'"/><Bond atomName1="C1'" atomName2="N1"/><Bond atomName1="C1'" atomName2="C2'"/>
   <Bond atomName1="N1" atomName2="C6"/><Bond atomName1="N1" atomName2="C2"/><Bond atomName1="C6" atomName2="H6"/>
   <Bond atomName1="C6" atomName2="C5"/><Bond atomName1="C5" atomName2="C7"/><Bond atomName1="C5" atomName2="C4"/>
   <Bond atomName1="C7" atomName2="H71"/><Bond atomName1="C7" atomName2="H72"/><Bond atomName1="C7" atomName2="H73"/>
   <Bond atomName1="C4" atomName2="O4"/><Bond atomName1="C4" atomName2="N3"/><Bond atomName1="N3" atomName2="H3"/>
   <Bond atomName1="N3" atomName2="C2"/><Bond atomName1="C2" atomName2="O2"/><Bond atomName1="C3'" atomName2="H3'"/>
   <Bond atomName1="C3'" atomName2="C2'"/><Bond atomName1="C3'" atomName2="O3'"/><Bond atomName1="C2'" atomName2="H2'"/>
   <Bond atomName1="C2'" atomName2="H2''"/><Bond atomName1="O3'" atomName2="HO3'"/>
  </Residue>
  <Residue name="DA-phosphate">
   <Atom name="HOP3" type="DNA-HO" charge="0.3129"/>
   <Atom name="OP3" type="DNA-OH" charge="-0.621"/>
   <Atom name="P" type="DNA-P" charge="1.1659"/>
   <Atom name="OP1" type="DNA-O2" charge="-0.7761"/>
   <Atom name="OP2" type="DNA-O2" charge="-0.7761"/>
   <Atom name="O5'" type="DNA-OS" charge="-0.4954"/>
   <Atom name="C5'" type="DNA-CJ" charge="-0.0069"/>
   <Atom name="H5'" type="DNA-H1" charge="0.0754"/>
   <Atom name="H5''" type="DNA-H1" charge="0.0754"/>
   <Atom name="C4'" type="DNA-CT" charge="0.1629"/>
   <Atom name="H4'" type="DNA-H1" charge="0.1176"/>
   <Atom name="O4'" type="DNA-OS" charge="-0.3691"/>
   <Atom name="C1'" type="DNA-CT" charge="0.0431"/>
   <Atom name="H1'" type="DNA-H2" charge="0.1838"/>
   <Atom name="N9" type="DNA-N*" charge="-0.0268"/>
   <Atom name="C8" type="DNA-C2" charge="0.1607"/>
   <Atom name="H8" type="DNA-H5" charge="0.1877"/>
   <Atom name="N7" type="DNA-NB" charge="-0.6175"/>
   <Atom name="C5" type="DNA-CB" charge="0.0725"/>
   <Atom name="C6" type="DNA-CA" charge="0.6897"/>
   <Atom name="N6" type="DNA-N2" charge="-0.9123"/>
   <Atom name="H61" type="DNA-H" charge="0.4167"/>
   <Atom name="H62" type="DNA-H" charge="0.4167"/>
   <Atom name="N1" type="DNA-NC" charge="-0.7624"/>
   <Atom name="C2" type="DNA-CQ" charge="0.5716"/>
   <Atom name="H2" type="DNA-H5" charge="0.0598"/>
   <Atom name="N3" type="DNA-NC" charge="-0.7417"/>
   <Atom name="C4" type="DNA-CB" charge="0.38"/>
   <Atom name="C3'" type="DNA-C7" charge="0.0713"/>
   <Atom name="H3'" type="DNA-H1" charge="0.0985"/>
   <Atom name="C2'" type="DNA-CT" charge="-0.0854"/>
   <Atom name="H2'" type="DNA-HC" charge="0.0718"/>
   <Atom name="H2''" type="DNA-HC" charge="0.0718"/>
   <Atom name="O3'" type="DNA-OS" charge="-0.5232"/>
   <Bond atomName1="HOP3" atomName2="OP3"/><Bond atomName1="OP3" atomName2="P"/><Bond atomName1="P" atomName2="OP1"/>
   <Bond atomName1="P" atomName2="OP2"/><Bond atomName1="P" atomName2="O5'"/><Bond atomName1="O5'" atomName2="C5'"/>
   <Bond atomName1="C5'" atomName2="H5'"/><Bond atomName1="C5'" atomName2="H5''"/><Bond atomName1="C5'" atomName2="C4'"/>
   <Bond atomName1="C4'" atomName2="H4'"/><Bond atomName1="C4'" atomName2="O4'"/><Bond atomName1="C4'" atomName2="C3'"/>
   <Bond atomName1="O4'" atomName2="C1'"/><Bond atomName1="C1'" atomName2="H1'"/><Bond atomName1="C1'" atomName2="N9"/>
   <Bond atomName1="C1'" atomName2="C2'"/><Bond atomName1="N9" atomName2="C8"/><Bond atomName1="N9" atomName2="C4"/>
   <Bond atomName1="C8" atomName2="H8"/><Bond atomName1="C8" atomName2="N7"/><Bond atomName1="N7" atomName2="C5"/>
   <Bond atomName1="C5" atomName2="C6"/><Bond atomName1="C5" atomName2="C4"/><Bond atomName1="C6" atomName2="N6"/>
   <Bond atomName1="C6" atomName2="N1"/><Bond atomName1="N6" atomName2="H61"/><Bond atomName1="N6" atomName2="H62"/>
   <Bond atomName1="N1" atomName2="C2"/><Bond atomName1="C2" atomName2="H2"/><Bond atomName1="C2" atomName2="N3"/>
   <Bond atomName1="N3" atomName2="C4"/><Bond atomName1="C3'" atomName2="H3'"/><Bond atomName1="C3'" atomName2="C2'"/>
   <Bond atomName1="C3'" atomName2="O3'"/><Bond atomName1="C2'" atomName2="H2'"/><Bond atomName1="C2'" atomName2="H2''"/>
   <ExternalBond atomName="O3'"/>
  </Residue>
  <Residue name="DA3-phosphate">
   <Atom name="HOP3" type="DNA-HO" charge="0.3129"/>
   <Atom name="OP3" type="DNA-OH" charge="-0.621"/>
   <Atom name="P" type="DNA-P" charge="1.1659"/>
   <Atom name="OP1" type="DNA-O2" charge="-0.7761"/>
   <Atom name="OP2" type="DNA-O2" charge="-0.7761"/>
   <Atom name="O5'" type="DNA-OS" charge="-0.4954"/>
   <Atom name="C5'" type="DNA-CJ" charge="-0.0069"/>
   <Atom name="H5'" type="DNA-H1" charge="0.0754"/>
   <Atom name="H5''" type="DNA-H1" charge="0.0754"/>
   <Atom name="C4'" type="DNA-CT" charge="0.1629"/>
   <Atom name="H4'" type="DNA-H1" charge="0.1176"/>
   <Atom name="O4'" type="DNA-OS" charge="-0.3691"/>
   <Atom name="C1'" type="DNA-CT" charge="0.0431"/>
   <Atom name="H1'" type="DNA-H2" charge="0.1838"/>
   <Atom name="N9" type="DNA-N*" charge="-0.0268"/>
   <Atom name="C8" type="DNA-C2" charge="0.1607"/>
   <Atom name="H8" type="DNA-H5" charge="0.1877"/>
   <Atom name="N7" type="DNA-NB" charge="-0.6175"/>
   <Atom name="C5" type="DNA-CB" charge="0.0725"/>
   <Atom name="C6" type="DNA-CA" charge="0.6897"/>
   <Atom name="N6" type="DNA-N2" charge="-0.9123"/>
   <Atom name="H61" type="DNA-H" charge="0.4167"/>
   <Atom name="H62" type="DNA-H" charge="0.4167"/>
   <Atom name="N1" type="DNA-NC" charge="-0.7624"/>
   <Atom name="C2" type="DNA-CQ" charge="0.5716"/>
   <Atom name="H2" type="DNA-H5" charge="0.0598"/>
   <Atom name="N3" type="DNA-NC" charge="-0.7417"/>
   <Atom name="C4" type="DNA-CB" charge="0.38"/>
   <Atom name="C3'" type="DNA-C7" charge="0.0713"/>
   <Atom name="H3'" type="DNA-H1" charge="0.0985"/>
   <Atom name="C2'" type="DNA-CT" charge="-0.0854"/>
   <Atom name="H2'" type="DNA-HC" charge="0.0718"/>
   <Atom name="H2''" type="DNA-HC" charge="0.0718"/>
   <Atom name="O3'" type="DNA-OH" charge="-0.6549"/>
   <Atom name="HO3'" type="DNA-HO" charge="0.4396"/>
   <Bond atomName1="HOP3" atomName2="OP3"/><Bond atomName1="OP3" atomName2="P"/><Bond atomName1="P" atomName2="OP1"/>
   <Bond atomName1="P" atomName2="OP2"/><Bond atomName1="P" atomName2="O5'"/><Bond atomName1="O5'" atomName2="C5'"/>
   <Bond atomName1="C5'" atomName2="H5'"/><Bond atomName1="C5'" atomName2="H5''"/><Bond atomName1="C5'" atomName2="C4'"/>
   <Bond atomName1="C4'" atomName2="H4'"/><Bond atomName1="C4'" atomName2="O4'"/><Bond atomName1="C4'" atomName2="C3'"/>
   <Bond atomName1="O4'" atomName2="C1'"/><Bond atomName1="C1'" atomName2="H1'"/><Bond atomName1="C1'" atomName2="N9"/>
   <Bond atomName1="C1'" atomName2="C2'"/><Bond atomName1="N9" atomName2="C8"/><Bond atomName1="N9" atomName2="C4"/>
   <Bond atomName1="C8" atomName2="H8"/><Bond atomName1="C8" atomName2="N7"/><Bond atomName1="N7" atomName2="C5"/>
   <Bond atomName1="C5" atomName2="C6"/><Bond atomName1="C5" atomName2="C4"/><Bond atomName1="C6" atomName2="N6"/>
   <Bond atomName1="C6" atomName2="N1"/><Bond atomName1="N6" atomName2="H61"/><Bond atomName1="N6" atomName2="H62"/>
   <Bond atomName1="N1" atomName2="C2"/><Bond atomName1="C2" atomName2="H2"/><Bond atomName1="C2" atomName2="N3"/>
   <Bond atomName1="N3" atomName2="C4"/><Bond atomName1="C3'" atomName2="H3'"/><Bond atomName1="C3'" atomName2="C2'"/>
   <Bond atomName1="C3'" atomName2="O3'"/><Bond atomName1="C2'" atomName2="H2'"/><Bond atomName1="C2'" atomName2="H2''"/>
   <Bond atomName1="O3'" atomName2="HO3'"/>
  </Residue>
  <Residue name="DC-phosphate">
   <Atom name="HOP3" type="DNA-HO" charge="0.3129"/>
   <Atom name="OP3" type="DNA-OH" charge="-0.621"/>
   <Atom name="P" type="DNA-P" charge="1.1659"/>
   <Atom name="OP1" type="DNA-O2" charge="-0.7761"/>
   <Atom name="OP2" type="DNA-O2" charge="-0.7761"/>
   <Atom name="O5'" type="DNA-OS" charge="-0.4954"/>
   <Atom name="C5'" type="DNA-CJ" charge="-0.0069"/>
   <Atom name="H5'" type="DNA-H1" charge="0.0754"/>
   <Atom name="H5''" type="DNA-H1" charge="0.0754"/>
   <Atom name="C4'" type="DNA-CT" charge="0.1629"/>
   <Atom name="H4'" type="DNA-H1" charge="0.1176"/>
   <Atom name="O4'" type="DNA-OS" charge="-0.3691"/>
   <Atom name="C1'" type="DNA-CT" charge="-0.0116"/>
   <Atom name="H1'" type="DNA-H2" charge="0.1963"/>
   <Atom name="N1" type="DNA-N*" charge="-0.0339"/>
   <Atom name="C6" type="DNA-C1" charge="-0.0183"/>
   <Atom name="H6" type="DNA-H4" charge="0.2293"/>
   <Atom name="C5" type="DNA-C1" charge="-0.5222"/>
   <Atom name="H5" type="DNA-HA" charge="0.1863"/>
   <Atom name="C4" type="DNA-CA" charge="0.8439"/>
   <Atom name="N4" type="DNA-N2" charge="-0.9773"/>
   <Atom name="H41" type="DNA-H" charge="0.4314"/>
   <Atom name="H42" type="DNA-H" charge="0.4314"/>
   <Atom name="N3" type="DNA-NC" charge="-0.7748"/>
   <Atom name="C2" type="DNA-C" charge="0.7959"/>
   <Atom name="O2" type="DNA-O" charge="-0.6548"/>
   <Atom name="C3'" type="DNA-C7" charge="0.0713"/>
   <Atom name="H3'" type="DNA-H1" charge="0.0985"/>
   <Atom name="C2'" type="DNA-CT" charge="-0.0854"/>
   <Atom name="H2'" type="DNA-HC" charge="0.0718"/>
   <Atom name="H2''" type="DNA-HC" charge="0.0718"/>
   <Atom name="O3'" type="DNA-OS" charge="-0.5232"/>
   <Bond atomName1="HOP3" atomName2="OP3"/><Bond atomName1="OP3" atomName2="P"/><Bond atomName1="P" atomName2="OP1"/>
   <Bond atomName1="P" atomName2="OP2"/><Bond atomName1="P" atomName2="O5'"/><Bond atomName1="O5'" atomName2="C5'"/>
   <Bond atomName1="C5'" atomName2="H5'"/><Bond atomName1="C5'" atomName2="H5''"/><Bond atomName1="C5'" atomName2="C4'"/>
   <Bond atomName1="C4'" atomName2="H4'"/><Bond atomName1="C4'" atomName2="O4'"/><Bond atomName1="C4'" atomName2="C3'"/>
   <Bond atomName1="O4'" atomName2="C1'"/><Bond atomName1="C1'" atomName2="H1'"/><Bond atomName1="C1'" atomName2="N1"/>
   <Bond atomName1="C1'" atomName2="C2'"/><Bond atomName1="N1" atomName2="C6"/><Bond atomName1="N1" atomName2="C2"/>
   <Bond atomName1="C6" atomName2="H6"/><Bond atomName1="C6" atomName2="C5"/><Bond atomName1="C5" atomName2="H5"/>
   <Bond atomName1="C5" atomName2="C4"/><Bond atomName1="C4" atomName2="N4"/><Bond atomName1="C4" atomName2="N3"/>
   <Bond atomName1="N4" atomName2="H41"/><Bond atomName1="N4" atomName2="H42"/><Bond atomName1="N3" atomName2="C2"/>
   <Bond atomName1="C2" atomName2="O2"/><Bond atomName1="C3'" atomName2="H3'"/><Bond atomName1="C3'" atomName2="C2'"/>
   <Bond atomName1="C3'" atomName2="O3'"/><Bond atomName1="C2'" atomName2="H2'"/><Bond atomName1="C2'" atomName2="H2''"/>
   <ExternalBond atomName="O3'"/>
  </Residue>
  <Residue name="DC3-phosphate">
   <Atom name="HOP3" type="DNA-HO" charge="0.3129"/>
   <Atom name="OP3" type="DNA-OH" charge="-0.621"/>
   <Atom name="P" type="DNA-P" charge="1.1659"/>
   <Atom name="OP1" type="DNA-O2" charge="-0.7761"/>
   <Atom name="OP2" type="DNA-O2" charge="-0.7761"/>
   <Atom name="O5'" type="DNA-OS" charge="-0.4954"/>
   <Atom name="C5'" type="DNA-CJ" charge="-0.0069"/>
   <Atom name="H5'" type="DNA-H1" charge="0.0754"/>
   <Atom name="H5''" type="DNA-H1" charge="0.0754"/>
   <Atom name="C4'" type="DNA-CT" charge="0.1629"/>
   <Atom name="H4'" type="DNA-H1" charge="0.1176"/>
   <Atom name="O4'" type="DNA-OS" charge="-0.3691"/>
   <Atom name="C1'" type="DNA-CT" charge="-0.0116"/>
   <Atom name="H1'" type="DNA-H2" charge="0.1963"/>
   <Atom name="N1" type="DNA-N*" charge="-0.0339"/>
   <Atom name="C6" type="DNA-C1" charge="-0.0183"/>
   <Atom name="H6" type="DNA-H4" charge="0.2293"/>
   <Atom name="C5" type="DNA-C1" charge="-0.5222"/>
   <Atom name="H5" type="DNA-HA" charge="0.1863"/>
   <Atom name="C4" type="DNA-CA" charge="0.8439"/>
   <Atom name="N4" type="DNA-N2" charge="-0.9773"/>
   <Atom name="H41" type="DNA-H" charge="0.4314"/>
   <Atom name="H42" type="DNA-H" charge="0.4314"/>
   <Atom name="N3" type="DNA-NC" charge="-0.7748"/>
   <Atom name="C2" type="DNA-C" charge="0.7959"/>
   <Atom name="O2" type="DNA-O" charge="-0.6548"/>
   <Atom name="C3'" type="DNA-C7" charge="0.0713"/>
   <Atom name="H3'" type="DNA-H1" charge="0.0985"/>
   <Atom name="C2'" type="DNA-CT" charge="-0.0854"/>
   <Atom name="H2'" type="DNA-HC" charge="0.0718"/>
   <Atom name="H2''" type="DNA-HC" charge="0.0718"/>
   <Atom name="O3'" type="DNA-OH" charge="-0.6549"/>
   <Atom name="HO3'" type="DNA-HO" charge="0.4396"/>
   <Bond atomName1="HOP3" atomName2="OP3"/><Bond atomName1="OP3" atomName2="P"/><Bond atomName1="P" atomName2="OP1"/>
   <Bond atomName1="P" atomName2="OP2"/><Bond atomName1="P" atomName2="O5'"/><Bond atomName1="O5'" atomName2="C5'"/>
   <Bond atomName1="C5'" atomName2="H5'"/><Bond atomName1="C5'" atomName2="H5''"/><Bond atomName1="C5'" atomName2="C4'"/>
   <Bond atomName1="C4'" atomName2="H4'"/><Bond atomName1="C4'" atomName2="O4'"/><Bond atomName1="C4'" atomName2="C3'"/>
   <Bond atomName1="O4'" atomName2="C1'"/><Bond atomName1="C1'" atomName2="H1'"/><Bond atomName1="C1'" atomName2="N1"/>
   <Bond atomName1="C1'" atomName2="C2'"/><Bond atomName1="N1" atomName2="C6"/><Bond atomName1="N1" atomName2="C2"/>
   <Bond atomName1="C6" atomName2="H6"/><Bond atomName1="C6" atomName2="C5"/><Bond atomName1="C5" atomName2="H5"/>
   <Bond atomName1="C5" atomName2="C4"/><Bond atomName1="C4" atomName2="N4"/><Bond atomName1="C4" atomName2="N3"/>
   <Bond atomName1="N4" atomName2="H41"/><Bond atomName1="N4" atomName2="H42"/><Bond atomName1="N3" atomName2="C2"/>
   <Bond atomName1="C2" atomName2="O2"/><Bond atomName1="C3'" atomName2="H3'"/><Bond atomName1="C3'" atomName2="C2'"/>
   <Bond atomName1="C3'" atomName2="O3'"/><Bond atomName1="C2'" atomName2="H2'"/><Bond atomName1="C2'" atomName2="H2''"/>
   <Bond atomName1="O3'" atomName2="HO3'"/>
  </Residue>
  <Residue name="DG-phosphate">
   <Atom name="HOP3" type="DNA-HO" charge="0.3129"/>
   <Atom name="OP3" type="DNA-OH" charge="-0.621"/>
   <Atom name="P" type="DNA-P" charge="1.1659"/>
   <Atom name="OP1" type="DNA-O2" charge="-0.7761"/>
   <Atom name="OP2" type="DNA-O2" charge="-0.7761"/>
   <Atom name="O5'" type="DNA-OS" charge="-0.4954"/>
   <Atom name="C5'" type="DNA-CJ" charge="-0.0069"/>
   <Atom name="H5'" type="DNA-H1" charge="0.0754"/>
   <Atom name="H5''" type="DNA-H1" charge="0.0754"/>
   <Atom name="C4'" type="DNA-CT" charge="0.1629"/>
   <Atom name="H4'" type="DNA-H1" charge="0.1176"/>
   <Atom name="O4'" type="DNA-OS" charge="-0.3691"/>
   <Atom name="C1'" type="DNA-CT" charge="0.0358"/>
   <Atom name="H1'" type="DNA-H2" charge="0.1746"/>
   <Atom name="N9" type="DNA-N*" charge="0.0577"/>
   <Atom name="C8" type="DNA-CK" charge="0.0736"/>
   <Atom name="H8" type="DNA-H5" charge="0.1997"/>
   <Atom name="N7" type="DNA-NB" charge="-0.5725"/>
   <Atom name="C5" type="DNA-CB" charge="0.1991"/>
   <Atom name="C6" type="DNA-C" charge="0.4918"/>
   <Atom name="O6" type="DNA-O" charge="-0.5699"/>
   <Atom name="N1" type="DNA-NA" charge="-0.5053"/>
   <Atom name="H1" type="DNA-H" charge="0.352"/>
   <Atom name="C2" type="DNA-CA" charge="0.7432"/>
   <Atom name="N2" type="DNA-N2" charge="-0.923"/>
   <Atom name="H21" type="DNA-H" charge="0.4235"/>
   <Atom name="H22" type="DNA-H" charge="0.4235"/>
   <Atom name="N3" type="DNA-NC" charge="-0.6636"/>
   <Atom name="C4" type="DNA-CB" charge="0.1814"/>
   <Atom name="C3'" type="DNA-C7" charge="0.0713"/>
   <Atom name="H3'" type="DNA-H1" charge="0.0985"/>
   <Atom name="C2'" type="DNA-CT" charge="-0.0854"/>
   <Atom name="H2'" type="DNA-HC" charge="0.0718"/>
   <Atom name="H2''" type="DNA-HC" charge="0.0718"/>
   <Atom name="O3'" type="DNA-OS" charge="-0.5232"/>
   <Bond atomName1="HOP3" atomName2="OP3"/><Bond atomName1="OP3" atomName2="P"/><Bond atomName1="P" atomName2="OP1"/>
   <Bond atomName1="P" atomName2="OP2"/><Bond atomName1="P" atomName2="O5'"/><Bond atomName1="O5'" atomName2="C5'"/>
   <Bond atomName1="C5'" atomName2="H5'"/><Bond atomName1="C5'" atomName2="H5''"/><Bond atomName1="C5'" atomName2="C4'"/>
   <Bond atomName1="C4'" atomName2="H4'"/><Bond atomName1="C4'" atomName2="O4'"/><Bond atomName1="C4'" atomName2="C3'"/>
   <Bond atomName1="O4'" atomName2="C1'"/><Bond atomName1="C1'" atomName2="H1'"/><Bond atomName1="C1'" atomName2="N9"/>
   <Bond atomName1="C1'" atomName2="C2'"/><Bond atomName1="N9" atomName2="C8"/><Bond atomName1="N9" atomName2="C4"/>
   <Bond atomName1="C8" atomName2="H8"/><Bond atomName1="C8" atomName2="N7"/><Bond atomName1="N7" atomName2="C5"/>
   <Bond atomName1="C5" atomName2="C6"/><Bond atomName1="C5" atomName2="C4"/><Bond atomName1="C6" atomName2="O6"/>
   <Bond atomName1="C6" atomName2="N1"/><Bond atomName1="N1" atomName2="H1"/><Bond atomName1="N1" atomName2="C2"/>
   <Bond atomName1="C2" atomName2="N2"/><Bond atomName1="C2" atomName2="N3"/><Bond atomName1="N2" atomName2="H21"/>
   <Bond atomName1="N2" atomName2="H22"/><Bond atomName1="N3" atomName2="C4"/><Bond atomName1="C3'" atomName2="H3'"/>
   <Bond atomName1="C3'" atomName2="C2'"/><Bond atomName1="C3'" atomName2="O3'"/><Bond atomName1="C2'" atomName2="H2'"/>
   <Bond atomName1="C2'" atomName2="H2''"/>
   <ExternalBond atomName="O3'"/>
  </Residue>
  <Residue name="DG3-phosphate">
   <Atom name="HOP3" type="DNA-HO" charge="0.3129"/>
   <Atom name="OP3" type="DNA-OH" charge="-0.621"/>
   <Atom name="P" type="DNA-P" charge="1.1659"/>
   <Atom name="OP1" type="DNA-O2" charge="-0.7761"/>
   <Atom name="OP2" type="DNA-O2" charge="-0.7761"/>
   <Atom name="O5'" type="DNA-OS" charge="-0.4954"/>
   <Atom name="C5'" type="DNA-CJ" charge="-0.0069"/>
   <Atom name="H5'" type="DNA-H1" charge="0.0754"/>
   <Atom name="H5''" type="DNA-H1" charge="0.0754"/>
   <Atom name="C4'" type="DNA-CT" charge="0.1629"/>
   <Atom name="H4'" type="DNA-H1" charge="0.1176"/>
   <Atom name="O4'" type="DNA-OS" charge="-0.3691"/>
   <Atom name="C1'" type="DNA-CT" charge="0.0358"/>
   <Atom name="H1'" type="DNA-H2" charge="0.1746"/>
   <Atom name="N9" type="DNA-N*" charge="0.0577"/>
   <Atom name="C8" type="DNA-CK" charge="0.0736"/>
   <Atom name="H8" type="DNA-H5" charge="0.1997"/>
   <Atom name="N7" type="DNA-NB" charge="-0.5725"/>
   <Atom name="C5" type="DNA-CB" charge="0.1991"/>
   <Atom name="C6" type="DNA-C" charge="0.4918"/>
   <Atom name="O6" type="DNA-O" charge="-0.5699"/>
   <Atom name="N1" type="DNA-NA" charge="-0.5053"/>
   <Atom name="H1" type="DNA-H" charge="0.352"/>
   <Atom name="C2" type="DNA-CA" charge="0.7432"/>
   <Atom name="N2" type="DNA-N2" charge="-0.923"/>
   <Atom name="H21" type="DNA-H" charge="0.4235"/>
   <Atom name="H22" type="DNA-H" charge="0.4235"/>
   <Atom name="N3" type="DNA-NC" charge="-0.6636"/>
   <Atom name="C4" type="DNA-CB" charge="0.1814"/>
   <Atom name="C3'" type="DNA-C7" charge="0.0713"/>
   <Atom name="H3'" type="DNA-H1" charge="0.0985"/>
   <Atom name="C2'" type="DNA-CT" charge="-0.0854"/>
   <Atom name="H2'" type="DNA-HC" charge="0.0718"/>
   <Atom name="H2''" type="DNA-HC" charge="0.0718"/>
   <Atom name="O3'" type="DNA-OH" charge="-0.6549"/>
   <Atom name="HO3'" type="DNA-HO" charge="0.4396"/>
   <Bond atomName1="HOP3" atomName2="OP3"/><Bond atomName1="OP3" atomName2="P"/><Bond atomName1="P" atomName2="OP1"/>
   <Bond atomName1="P" atomName2="OP2"/><Bond atomName1="P" atomName2="O5'"/><Bond atomName1="O5'" atomName2="C5'"/>
   <Bond atomName1="C5'" atomName2="H5'"/><Bond atomName1="C5'" atomName2="H5''"/><Bond atomName1="C5'" atomName2="C4'"/>
   <Bond atomName1="C4'" atomName2="H4'"/><Bond atomName1="C4'" atomName2="O4'"/><Bond atomName1="C4'" atomName2="C3'"/>
   <Bond atomName1="O4'" atomName2="C1'"/><Bond atomName1="C1'" atomName2="H1'"/><Bond atomName1="C1'" atomName2="N9"/>
   <Bond atomName1="C1'" atomName2="C2'"/><Bond atomName1="N9" atomName2="C8"/><Bond atomName1="N9" atomName2="C4"/>
   <Bond atomName1="C8" atomName2="H8"/><Bond atomName1="C8" atomName2="N7"/><Bond atomName1="N7" atomName2="C5"/>
   <Bond atomName1="C5" atomName2="C6"/><Bond atomName1="C5" atomName2="C4"/><Bond atomName1="C6" atomName2="O6"/>
   <Bond atomName1="C6" atomName2="N1"/><Bond atomName1="N1" atomName2="H1"/><Bond atomName1="N1" atomName2="C2"/>
   <Bond atomName1="C2" atomName2="N2"/><Bond atomName1="C2" atomName2="N3"/><Bond atomName1="N2" atomName2="H21"/>
   <Bond atomName1="N2" atomName2="H22"/><Bond atomName1="N3" atomName2="C4"/><Bond atomName1="C3'" atomName2="H3'"/>
   <Bond atomName1="C3'" atomName2="C2'"/><Bond atomName1="C3'" atomName2="O3'"/><Bond atomName1="C2'" atomName2="H2'"/>
   <Bond atomName1="C2'" atomName2="H2''"/><Bond atomName1="O3'" atomName2="HO3'"/>
  </Residue>
  <Residue name="DT-phosphate">
   <Atom name="HOP3" type="DNA-HO" charge="0.3129"/>
   <Atom name="OP3" type="DNA-OH" charge="-0.621"/>
   <Atom name="P" type="DNA-P" charge="1.1659"/>
   <Atom name="OP1" type="DNA-O2" charge="-0.7761"/>
   <Atom name="OP2" type="DNA-O2" charge="-0.7761"/>
   <Atom name="O5'" type="DNA-OS" charge="-0.4954"/>
   <Atom name="C5'" type="DNA-CJ" charge="-0.0069"/>
   <Atom name="H5'" type="DNA-H1" charge="0.0754"/>
   <Atom name="H5''" type="DNA-H1" charge="0.0754"/>
   <Atom name="C4'" type="DNA-CT" charge="0.1629"/>
   <Atom name="H4'" type="DNA-H1" charge="0.1176"/>
   <Atom name="O4'" type="DNA-OS" charge="-0.3691"/>
   <Atom name="C1'" type="DNA-CT" charge="0.068"/>
   <Atom name="H1'" type="DNA-H2" charge="0.1804"/>
   <Atom name="N1" type="DNA-N*" charge="-0.0239"/>
   <Atom name="C6" type="DNA-CM" charge="-0.2209"/>
   <Atom name="H6" type="DNA-H4" charge="0.2607"/>
   <Atom name="C5" type="DNA-CM" charge="0.0025"/>
   <Atom name="C7" type="DNA-CT" charge="-0.2269"/>
   <Atom name="H71" type="DNA-HC" charge="0.077"/>
   <Atom name="H72" type="DNA-HC" charge="0.077"/>
   <Atom name="H73" type="DNA-HC" charge="0.077"/>
   <Atom name="C4" type="DNA-C" charge="0.5194"/>
   <Atom name="O4" type="DNA-O" charge="-0.5563"/>
   <Atom name="N3" type="DNA-NA" charge="-0.434"/>
   <Atom name="H3" type="DNA-H" charge="0.342"/>
   <Atom name="C2" type="DNA-C" charge="0.5677"/>
   <Atom name="O2" type="DNA-O" charge="-0.5881"/>
   <Atom name="C3'" type="DNA-C7" charge="0.0713"/>
   <Atom name="H3'" type="DNA-H1" charge="0.0985"/>
   <Atom name="C2'" type="DNA-CT" charge="-0.0854"/>
   <Atom name="H2'" type="DNA-HC" charge="0.0718"/>
   <Atom name="H2''" type="DNA-HC" charge="0.0718"/>
   <Atom name="O3'" type="DNA-OS" charge="-0.5232"/>
   <Bond atomName1="HOP3" atomName2="OP3"/><Bond atomName1="OP3" atomName2="P"/><Bond atomName1="P" atomName2="OP1"/>
   <Bond atomName1="P" atomName2="OP2"/><Bond atomName1="P" atomName2="O5'"/><Bond atomName1="O5'" atomName2="C5'"/>
   <Bond atomName1="C5'" atomName2="H5'"/><Bond atomName1="C5'" atomName2="H5''"/><Bond atomName1="C5'" atomName2="C4'"/>
   <Bond atomName1="C4'" atomName2="H4'"/><Bond atomName1="C4'" atomName2="O4'"/><Bond atomName1="C4'" atomName2="C3'"/>
   <Bond atomName1="O4'" atomName2="C1'"/><Bond atomName1="C1'" atomName2="H1'"/><Bond atomName1="C1'" atomName2="N1"/>
   <Bond atomName1="C1'" atomName2="C2'"/><Bond atomName1="N1" atomName2="C6"/><Bond atomName1="N1" atomName2="C2"/>
   <Bond atomName1="C6" atomName2="H6"/><Bond atomName1="C6" atomName2="C5"/><Bond atomName1="C5" atomName2="C7"/>
   <Bond atomName1="C5" atomName2="C4"/><Bond atomName1="C7" atomName2="H71"/><Bond atomName1="C7" atomName2="H72"/>
   <Bond atomName1="C7" atomName2="H73"/><Bond atomName1="C4" atomName2="O4"/><Bond atomName1="C4" atomName2="N3"/>
   <Bond atomName1="N3" atomName2="H3"/><Bond atomName1="N3" atomName2="C2"/><Bond atomName1="C2" atomName2="O2"/>
   <Bond atomName1="C3'" atomName2="H3'"/><Bond atomName1="C3'" atomName2="C2'"/><Bond atomName1="C3'" atomName2="O3'"/>
   <Bond atomName1="C2'" atomName2="H2'"/><Bond atomName1="C2'" atomName2="H2''"/>
   <ExternalBond atomName="O3'"/>
  </Residue>
  <Residue name="DT3-phosphate">
   <Atom name="HOP3" type="DNA-HO" charge="0.3129"/>
   <Atom name="OP3" type="DNA-OH" charge="-0.621"/>
   <Atom name="P" type="DNA-P" charge="1.1659"/>
   <Atom name="OP1" type="DNA-O2" charge="-0.7761"/>
   <Atom name="OP2" type="DNA-O2" charge="-0.7761"/>
   <Atom name="O5'" type="DNA-OS" charge="-0.4954"/>
   <Atom name="C5'" type="DNA-CJ" charge="-0.0069"/>
   <Atom name="H5'" type="DNA-H1" charge="0.0754"/>
   <Atom name="H5''" type="DNA-H1" charge="0.0754"/>
   <Atom name="C4'" type="DNA-CT" charge="0.1629"/>
   <Atom name="H4'" type="DNA-H1" charge="0.1176"/>
   <Atom name="O4'" type="DNA-OS" charge="-0.3691"/>
   <Atom name="C1'" type="DNA-CT" charge="0.068"/>
   <Atom name="H1'" type="DNA-H2" charge="0.1804"/>
   <Atom name="N1" type="DNA-N*" charge="-0.0239"/>
   <Atom name="C6" type="DNA-CM" charge="-0.2209"/>
   <Atom name="H6" type="DNA-H4" charge="0.2607"/>
   <Atom name="C5" type="DNA-CM" charge="0.0025"/>
   <Atom name="C7" type="DNA-CT" charge="-0.2269"/>
   <Atom name="H71" type="DNA-HC" charge="0.077"/>
   <Atom name="H72" type="DNA-HC" charge="0.077"/>
   <Atom name="H73" type="DNA-HC" charge="0.077"/>
   <Atom name="C4" type="DNA-C" charge="0.5194"/>
   <Atom name="O4" type="DNA-O" charge="-0.5563"/>
   <Atom name="N3" type="DNA-NA" charge="-0.434"/>
   <Atom name="H3" type="DNA-H" charge="0.342"/>
   <Atom name="C2" type="DNA-C" charge="0.5677"/>
   <Atom name="O2" type="DNA-O" charge="-0.5881"/>
   <Atom name="C3'" type="DNA-C7" charge="0.0713"/>
   <Atom name="H3'" type="DNA-H1" charge="0.0985"/>
   <Atom name="C2'" type="DNA-CT" charge="-0.0854"/>
   <Atom name="H2'" type="DNA-HC" charge="0.0718"/>
   <Atom name="H2''" type="DNA-HC" charge="0.0718"/>
   <Atom name="O3'" type="DNA-OH" charge="-0.6549"/>
   <Atom name="HO3'" type="DNA-HO" charge="0.4396"/>
   <Bond atomName1="HOP3" atomName2="OP3"/><Bond atomName1="OP3" atomName2="P"/><Bond atomName1="P" atomName2="OP1"/>
   <Bond atomName1="P" atomName2="OP2"/><Bond atomName1="P" atomName2="O5'"/><Bond atomName1="O5'" atomName2="C5'"/>
   <Bond atomName1="C5'" atomName2="H5'"/><Bond atomName1="C5'" atomName2="H5''"/><Bond atomName1="C5'" atomName2="C4'"/>
   <Bond atomName1="C4'" atomName2="H4'"/><Bond atomName1="C4'" atomName2="O4'"/><Bond atomName1="C4'" atomName2="C3'"/>
   <Bond atomName1="O4'" atomName2="C1'"/><Bond atomName1="C1'" atomName2="H1'"/><Bond atomName1="C1'" atomName2="N1"/>
   <Bond atomName1="C1'" atomName2="C2'"/><Bond atomName1="N1" atomName2="C6"/><Bond atomName1="N1" atomName2="C2"/>
   <Bond atomName1="C6" atomName2="H6"/><Bond atomName1="C6" atomName2="C5"/><Bond atomName1="C5" atomName2="C7"/>
   <Bond atomName1="C5" atomName2="C4"/><Bond atomName1="C7" atomName2="H71"/><Bond atomName1="C7" atomName2="H72"/>
   <Bond atomName1="C7" atomName2="H73"/><Bond atomName1="C4" atomName2="O4"/><Bond atomName1="C4" atomName2="N3"/>
   <Bond atomName1="N3" atomName2="H3"/><Bond atomName1="N3" atomName2="C2"/><Bond atomName1="C2" atomName2="O2"/>
   <Bond atomName1="C3'" atomName2="H3'"/><Bond atomName1="C3'" atomName2="C2'"/><Bond atomName1="C3'" atomName2="O3'"/>
   <Bond atomName1="C2'" atomName2="H2'"/><Bond atomName1="C2'" atomName2="H2''"/><Bond atomName1="O3'" atomName2="HO3'"/>
  </Residue>
 </Residues>
</ForceField>
