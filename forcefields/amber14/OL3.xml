<!--
RNA. Zgarbova et al., J. Chem. Theory Comput. 7, 2886 (2011), on Perez et al., Biophys. J. 92, 3817 (2007) and
Cornell et al., J. Am. Chem. Soc. 117, 5179 (1995). Written by tools/make_amber14.py from the figures of AmberTools
17, as OpenMM tabulates them. Units are nm, rad, Da, kJ/mol and e.
-->
<ForceField>
 <AtomTypes>
  <Type name="RNA-C" class="C" element="C" mass="12.01"/>
  <Type name="RNA-CA" class="CA" element="C" mass="12.01"/>
  <Type name="RNA-CB" class="CB" element="C" mass="12.01"/>
  <Type name="RNA-CI" class="CI" element="C" mass="12.01"/>
  <Type name="RNA-CP" class="CP" element="C" mass="12.01"/>
  <Type name="RNA-CS" class="CS" element="C" mass="12.01"/>
  <Type name="RNA-CQ" class="CQ" element="C" mass="12.01"/>
  <Type name="RNA-CT" class="CT" element="C" mass="12.01"/>
  <Type name="RNA-C5" class="C5" element="C" mass="12.01"/>
  <Type name="RNA-C4" class="C4" element="C" mass="12.01"/>
  <Type name="RNA-H" class="H" element="H" mass="1.008"/>
  <Type name="RNA-H1" class="H1" element="H" mass="1.008"/>
  <Type name="RNA-H2" class="H2" element="H" mass="1.008"/>
  <Type name="RNA-HA" class="HA" element="H" mass="1.008"/>
  <Type name="RNA-H4" class="H4" element="H" mass="1.008"/>
  <Type name="RNA-H5" class="H5" element="H" mass="1.008"/>
  <Type name="RNA-HO" class="HO" element="H" mass="1.008"/>
  <Type name="RNA-NA" class="NA" element="N" mass="14.01"/>
  <Type name="RNA-NB" class="NB" element="N" mass="14.01"/>
  <Type name="RNA-NC" class="NC" element="N" mass="14.01"/>
  <Type name="RNA-N2" class="N2" element="N" mass="14.01"/>
  <Type name="RNA-N*" class="N*" element="N" mass="14.01"/>
  <Type name="RNA-O" class="O" element="O" mass="16.0"/>
  <Type name="RNA-O2" class="O2" element="O" mass="16.0"/>
  <Type name="RNA-OH" class="OH" element="O" mass="16.0"/>
  <Type name="RNA-OS" class="OS" element="O" mass="16.0"/>
  <Type name="RNA-P" class="P" element="P" mass="30.97"/>
 </AtomTypes>
 <NonbondedForce coulomb14scale="0.8333333333333334" lj14scale="0.5">
  <UseAttributeFromResidue name="charge"/>
  <Atom type="RNA-C" epsilon="0.359824" sigma="0.33996695084235"/>
  <Atom type="RNA-CA" epsilon="0.359824" sigma="0.33996695084235"/>
  <Atom type="RNA-CB" epsilon="0.359824" sigma="0.33996695084235"/>
  <Atom type="RNA-CI" epsilon="0.4577296" sigma="0.33996695084235"/>
  <Atom type="RNA-CP" epsilon="0.359824" sigma="0.33996695084235"/>
  <Atom type="RNA-CS" epsilon="0.359824" sigma="0.33996695084235"/>
  <Atom type="RNA-CQ" epsilon="0.359824" sigma="0.33996695084235"/>
  <Atom type="RNA-CT" epsilon="0.4577296" sigma="0.33996695084235"/>
  <Atom type="RNA-C5" epsilon="0.359824" sigma="0.33996695084235"/>
  <Atom type="RNA-C4" epsilon="0.359824" sigma="0.33996695084235"/>
  <Atom type="RNA-H" epsilon="0.0656888" sigma="0.10690784617684"/>
  <Atom type="RNA-H1" epsilon="0.0656888" sigma="0.24713530441213"/>
  <Atom type="RNA-H2" epsilon="0.0656888" sigma="0.22931733004932"/>
  <Atom type="RNA-HA" epsilon="0.06276" sigma="0.25996424595335"/>
  <Atom type="RNA-H4" epsilon="0.06276" sigma="0.25105525877195"/>
  <Atom type="RNA-H5" epsilon="0.06276" sigma="0.24214627159054"/>
  <Atom type="RNA-HO" epsilon="0" sigma="1"/>
  <Atom type="RNA-NA" epsilon="0.71128" sigma="0.3249998523776"/>
  <Atom type="RNA-NB" epsilon="0.71128" sigma="0.3249998523776"/>
  <Atom type="RNA-NC" epsilon="0.71128" sigma="0.3249998523776"/>
  <Atom type="RNA-N2" epsilon="0.71128" sigma="0.3249998523776"/>
  <Atom type="RNA-N*" epsilon="0.71128" sigma="0.3249998523776"/>
  <Atom type="RNA-O" epsilon="0.87864" sigma="0.29599219011495"/>
  <Atom type="RNA-O2" epsilon="0.87864" sigma="0.29599219011495"/>
  <Atom type="RNA-OH" epsilon="0.8803136" sigma="0.3066473387839"/>
  <Atom type="RNA-OS" epsilon="0.71128" sigma="0.30000123434658"/>
  <Atom type="RNA-P" epsilon="0.8368" sigma="0.37417746161894"/>
 </NonbondedForce>
 <HarmonicBondForce>
  <Bond type1="RNA-C" type2="RNA-C" k="259408" length="0.1525"/>
  <Bond type1="RNA-C" type2="RNA-CA" k="392459.2" length="0.1409"/>
  <Bond type1="RNA-C" type2="RNA-CB" k="374049.6" length="0.1419"/>
  <Bond type1="RNA-C" type2="RNA-CS" k="343088" length="0.1444"/>
  <Bond type1="RNA-C" type2="RNA-CT" k="265265.6" length="0.1522"/>
  <Bond type1="RNA-C" type2="RNA-N*" k="354803.2" length="0.1383"/>
  <Bond type1="RNA-C" type2="RNA-NA" k="349782.4" length="0.1388"/>
  <Bond type1="RNA-C" type2="RNA-NC" k="382417.6" length="0.1358"/>
  <Bond type1="RNA-C" type2="RNA-O" k="476976" length="0.1229"/>
  <Bond type1="RNA-C" type2="RNA-O2" k="548940.8" length="0.125"/>
  <Bond type1="RNA-C" type2="RNA-OH" k="376560" length="0.1364"/>
  <Bond type1="RNA-C" type2="RNA-OS" k="376560" length="0.1323"/>
  <Bond type1="RNA-C" type2="RNA-H4" k="307105.6" length="0.108"/>
  <Bond type1="RNA-C" type2="RNA-H5" k="307105.6" length="0.108"/>
  <Bond type1="RNA-CA" type2="RNA-CA" k="392459.2" length="0.14"/>
  <Bond type1="RNA-CA" type2="RNA-CB" k="392459.2" length="0.1404"/>
  <Bond type1="RNA-CA" type2="RNA-CS" k="357313.6" length="0.1433"/>
  <Bond type1="RNA-CA" type2="RNA-CT" k="265265.6" length="0.151"/>
  <Bond type1="RNA-CA" type2="RNA-HA" k="307105.6" length="0.108"/>
  <Bond type1="RNA-CA" type2="RNA-H4" k="307105.6" length="0.108"/>
  <Bond type1="RNA-CA" type2="RNA-N2" k="402500.8" length="0.134"/>
  <Bond type1="RNA-CA" type2="RNA-NA" k="357313.6" length="0.1381"/>
  <Bond type1="RNA-CA" type2="RNA-NC" k="404174.4" length="0.1339"/>
  <Bond type1="RNA-CA" type2="RNA-OH" k="376560" length="0.1364"/>
  <Bond type1="RNA-CB" type2="RNA-CB" k="435136" length="0.137"/>
  <Bond type1="RNA-CB" type2="RNA-N*" k="364844.8" length="0.1374"/>
  <Bond type1="RNA-CB" type2="RNA-NB" k="346435.2" length="0.1391"/>
  <Bond type1="RNA-CB" type2="RNA-NC" k="385764.8" length="0.1354"/>
  <Bond type1="RNA-CP" type2="RNA-H5" k="307105.6" length="0.108"/>
  <Bond type1="RNA-CP" type2="RNA-N*" k="368192" length="0.1371"/>
  <Bond type1="RNA-CP" type2="RNA-NB" k="442667.2" length="0.1304"/>
  <Bond type1="RNA-CS" type2="RNA-CS" k="459403.2" length="0.135"/>
  <Bond type1="RNA-CS" type2="RNA-CT" k="265265.6" length="0.151"/>
  <Bond type1="RNA-CS" type2="RNA-HA" k="307105.6" length="0.108"/>
  <Bond type1="RNA-CS" type2="RNA-H4" k="307105.6" length="0.108"/>
  <Bond type1="RNA-CS" type2="RNA-H5" k="307105.6" length="0.108"/>
  <Bond type1="RNA-CS" type2="RNA-N*" k="374886.4" length="0.1365"/>
  <Bond type1="RNA-CS" type2="RNA-OS" k="401664" length="0.124"/>
  <Bond type1="RNA-CQ" type2="RNA-H5" k="307105.6" length="0.108"/>
  <Bond type1="RNA-CQ" type2="RNA-NC" k="420073.6" length="0.1324"/>
  <Bond type1="RNA-CT" type2="RNA-CT" k="259408" length="0.1526"/>
  <Bond type1="RNA-CT" type2="RNA-H1" k="284512" length="0.109"/>
  <Bond type1="RNA-CT" type2="RNA-H2" k="284512" length="0.109"/>
  <Bond type1="RNA-CT" type2="RNA-N*" k="282001.6" length="0.1475"/>
  <Bond type1="RNA-CT" type2="RNA-N2" k="282001.6" length="0.1463"/>
  <Bond type1="RNA-CT" type2="RNA-OH" k="267776" length="0.141"/>
  <Bond type1="RNA-CT" type2="RNA-OS" k="267776" length="0.141"/>
  <Bond type1="RNA-O2" type2="RNA-P" k="439320" length="0.148"/>
  <Bond type1="RNA-OH" type2="RNA-P" k="192464" length="0.161"/>
  <Bond type1="RNA-OS" type2="RNA-P" k="192464" length="0.161"/>
  <Bond type1="RNA-NA" type2="RNA-P" k="209200" length="0.184"/>
  <Bond type1="RNA-H" type2="RNA-N2" k="363171.2" length="0.101"/>
  <Bond type1="RNA-H" type2="RNA-N*" k="363171.2" length="0.101"/>
  <Bond type1="RNA-H" type2="RNA-NA" k="363171.2" length="0.101"/>
  <Bond type1="RNA-HO" type2="RNA-OH" k="462750.4" length="0.096"/>
  <Bond type1="RNA-HO" type2="RNA-OS" k="462750.4" length="0.096"/>
  <Bond type1="RNA-CI" type2="RNA-H1" k="284512" length="0.109"/>
  <Bond type1="RNA-CI" type2="RNA-CT" k="259408" length="0.1526"/>
  <Bond type1="RNA-OS" type2="RNA-CI" k="267776" length="0.141"/>
  <Bond type1="RNA-OH" type2="RNA-CI" k="267776" length="0.141"/>
  <Bond type1="RNA-C5" type2="RNA-H5" k="307105.6" length="0.108"/>
  <Bond type1="RNA-C5" type2="RNA-N*" k="368192" length="0.1371"/>
  <Bond type1="RNA-C5" type2="RNA-NB" k="442667.2" length="0.1304"/>
  <Bond type1="RNA-C" type2="RNA-C4" k="343088" length="0.1444"/>
  <Bond type1="RNA-CA" type2="RNA-C4" k="357313.6" length="0.1433"/>
  <Bond type1="RNA-C4" type2="RNA-C4" k="459403.2" length="0.135"/>
  <Bond type1="RNA-C4" type2="RNA-CT" k="265265.6" length="0.151"/>
  <Bond type1="RNA-C4" type2="RNA-HA" k="307105.6" length="0.108"/>
  <Bond type1="RNA-C4" type2="RNA-H4" k="307105.6" length="0.108"/>
  <Bond type1="RNA-C4" type2="RNA-N*" k="374886.4" length="0.1365"/>
 </HarmonicBondForce>
 <HarmonicAngleForce>
  <Angle type1="RNA-C" type2="RNA-C" type3="RNA-O" angle="2.0943951023932" k="669.44"/>
  <Angle type1="RNA-C" type2="RNA-C" type3="RNA-OH" angle="2.0943951023932" k="669.44"/>
  <Angle type1="RNA-CA" type2="RNA-C" type3="RNA-CA" angle="2.0943951023932" k="527.184"/>
  <Angle type1="RNA-CA" type2="RNA-C" type3="RNA-OH" angle="2.0943951023932" k="585.76"/>
  <Angle type1="RNA-CA" type2="RNA-C" type3="RNA-OS" angle="2.0943951023932" k="585.76"/>
  <Angle type1="RNA-CB" type2="RNA-C" type3="RNA-NA" angle="1.9425514574697" k="585.76"/>
  <Angle type1="RNA-CB" type2="RNA-C" type3="RNA-O" angle="2.2479840765687" k="669.44"/>
  <Angle type1="RNA-CS" type2="RNA-C" type3="RNA-NA" angle="1.9914206765255" k="585.76"/>
  <Angle type1="RNA-CS" type2="RNA-C" type3="RNA-O" angle="2.1868975527489" k="669.44"/>
  <Angle type1="RNA-CT" type2="RNA-C" type3="RNA-O" angle="2.1013764194012" k="669.44"/>
  <Angle type1="RNA-CT" type2="RNA-C" type3="RNA-O2" angle="2.0420352248334" k="585.76"/>
  <Angle type1="RNA-CT" type2="RNA-C" type3="RNA-CT" angle="2.0420352248334" k="527.184"/>
  <Angle type1="RNA-CT" type2="RNA-C" type3="RNA-OS" angle="2.0071286397935" k="669.44"/>
  <Angle type1="RNA-CT" type2="RNA-C" type3="RNA-OH" angle="1.9198621771938" k="669.44"/>
  <Angle type1="RNA-N*" type2="RNA-C" type3="RNA-NA" angle="2.0141099568015" k="585.76"/>
  <Angle type1="RNA-N*" type2="RNA-C" type3="RNA-NC" angle="2.0699604928653" k="585.76"/>
  <Angle type1="RNA-N*" type2="RNA-C" type3="RNA-O" angle="2.1101030656611" k="669.44"/>
  <Angle type1="RNA-NA" type2="RNA-C" type3="RNA-O" angle="2.1048670779052" k="669.44"/>
  <Angle type1="RNA-NC" type2="RNA-C" type3="RNA-O" angle="2.1380283336931" k="669.44"/>
  <Angle type1="RNA-O" type2="RNA-C" type3="RNA-O" angle="2.1991148575129" k="669.44"/>
  <Angle type1="RNA-O" type2="RNA-C" type3="RNA-OH" angle="2.0943951023932" k="669.44"/>
  <Angle type1="RNA-O" type2="RNA-C" type3="RNA-OS" angle="2.1816615649929" k="669.44"/>
  <Angle type1="RNA-O2" type2="RNA-C" type3="RNA-O2" angle="2.1991148575129" k="669.44"/>
  <Angle type1="RNA-H4" type2="RNA-C" type3="RNA-C" angle="2.0943951023932" k="418.4"/>
  <Angle type1="RNA-H4" type2="RNA-C" type3="RNA-CS" angle="2.0071286397935" k="418.4"/>
  <Angle type1="RNA-H4" type2="RNA-C" type3="RNA-CT" angle="2.0071286397935" k="418.4"/>
  <Angle type1="RNA-H4" type2="RNA-C" type3="RNA-O" angle="2.0943951023932" k="418.4"/>
  <Angle type1="RNA-H4" type2="RNA-C" type3="RNA-OH" angle="2.0943951023932" k="418.4"/>
  <Angle type1="RNA-H5" type2="RNA-C" type3="RNA-O" angle="2.0769418098733" k="418.4"/>
  <Angle type1="RNA-H5" type2="RNA-C" type3="RNA-OH" angle="1.8675022996339" k="418.4"/>
  <Angle type1="RNA-H5" type2="RNA-C" type3="RNA-OS" angle="1.8675022996339" k="418.4"/>
  <Angle type1="RNA-C" type2="RNA-CA" type3="RNA-CA" angle="2.0943951023932" k="527.184"/>
  <Angle type1="RNA-C" type2="RNA-CA" type3="RNA-HA" angle="2.0943951023932" k="418.4"/>
  <Angle type1="RNA-CA" type2="RNA-CA" type3="RNA-CA" angle="2.0943951023932" k="527.184"/>
  <Angle type1="RNA-CA" type2="RNA-CA" type3="RNA-CB" angle="2.0943951023932" k="527.184"/>
  <Angle type1="RNA-CA" type2="RNA-CA" type3="RNA-CT" angle="2.0943951023932" k="585.76"/>
  <Angle type1="RNA-CA" type2="RNA-CA" type3="RNA-HA" angle="2.0943951023932" k="418.4"/>
  <Angle type1="RNA-CA" type2="RNA-CA" type3="RNA-H4" angle="2.0943951023932" k="418.4"/>
  <Angle type1="RNA-CA" type2="RNA-CA" type3="RNA-OH" angle="2.0943951023932" k="585.76"/>
  <Angle type1="RNA-CB" type2="RNA-CA" type3="RNA-HA" angle="2.0943951023932" k="418.4"/>
  <Angle type1="RNA-CB" type2="RNA-CA" type3="RNA-H4" angle="2.0943951023932" k="418.4"/>
  <Angle type1="RNA-CB" type2="RNA-CA" type3="RNA-N2" angle="2.155481626213" k="585.76"/>
  <Angle type1="RNA-CB" type2="RNA-CA" type3="RNA-NC" angle="2.0472712125893" k="585.76"/>
  <Angle type1="RNA-CS" type2="RNA-CA" type3="RNA-N2" angle="2.0961404316452" k="585.76"/>
  <Angle type1="RNA-CS" type2="RNA-CA" type3="RNA-NC" angle="2.1205750411731" k="585.76"/>
  <Angle type1="RNA-NA" type2="RNA-CA" type3="RNA-NC" angle="2.151990967709" k="585.76"/>
  <Angle type1="RNA-N2" type2="RNA-CA" type3="RNA-NA" angle="2.0245819323134" k="585.76"/>
  <Angle type1="RNA-N2" type2="RNA-CA" type3="RNA-NC" angle="2.0821777976292" k="585.76"/>
  <Angle type1="RNA-N2" type2="RNA-CA" type3="RNA-N2" angle="2.0943951023932" k="585.76"/>
  <Angle type1="RNA-C" type2="RNA-CB" type3="RNA-CB" angle="2.0804324683772" k="527.184"/>
  <Angle type1="RNA-C" type2="RNA-CB" type3="RNA-NB" angle="2.2689280275926" k="585.76"/>
  <Angle type1="RNA-CA" type2="RNA-CB" type3="RNA-CB" angle="2.0472712125893" k="527.184"/>
  <Angle type1="RNA-CA" type2="RNA-CB" type3="RNA-NB" angle="2.3108159296405" k="585.76"/>
  <Angle type1="RNA-CB" type2="RNA-CB" type3="RNA-N*" angle="1.853539665618" k="585.76"/>
  <Angle type1="RNA-CB" type2="RNA-CB" type3="RNA-NB" angle="1.9268434942017" k="585.76"/>
  <Angle type1="RNA-CB" type2="RNA-CB" type3="RNA-NC" angle="2.2287854547968" k="585.76"/>
  <Angle type1="RNA-N*" type2="RNA-CB" type3="RNA-NC" angle="2.2026055160168" k="585.76"/>
  <Angle type1="RNA-H5" type2="RNA-CP" type3="RNA-N*" angle="2.147627644579" k="418.4"/>
  <Angle type1="RNA-H5" type2="RNA-CP" type3="RNA-NB" angle="2.147627644579" k="418.4"/>
  <Angle type1="RNA-N*" type2="RNA-CP" type3="RNA-NB" angle="1.9879300180215" k="585.76"/>
  <Angle type1="RNA-C" type2="RNA-CS" type3="RNA-CS" angle="2.1066124071572" k="527.184"/>
  <Angle type1="RNA-C" type2="RNA-CS" type3="RNA-CT" angle="2.0891591146372" k="585.76"/>
  <Angle type1="RNA-C" type2="RNA-CS" type3="RNA-HA" angle="2.0891591146372" k="418.4"/>
  <Angle type1="RNA-C" type2="RNA-CS" type3="RNA-H4" angle="2.0891591146372" k="418.4"/>
  <Angle type1="RNA-CA" type2="RNA-CS" type3="RNA-CS" angle="2.0420352248334" k="527.184"/>
  <Angle type1="RNA-CA" type2="RNA-CS" type3="RNA-HA" angle="2.151990967709" k="418.4"/>
  <Angle type1="RNA-CA" type2="RNA-CS" type3="RNA-H4" angle="2.151990967709" k="418.4"/>
  <Angle type1="RNA-CS" type2="RNA-CS" type3="RNA-HA" angle="2.0891591146372" k="418.4"/>
  <Angle type1="RNA-CS" type2="RNA-CS" type3="RNA-H4" angle="2.0891591146372" k="418.4"/>
  <Angle type1="RNA-CS" type2="RNA-CS" type3="RNA-N*" angle="2.1153390534171" k="585.76"/>
  <Angle type1="RNA-CS" type2="RNA-CS" type3="RNA-OS" angle="2.1816615649929" k="669.44"/>
  <Angle type1="RNA-H4" type2="RNA-CS" type3="RNA-N*" angle="2.0786871391252" k="418.4"/>
  <Angle type1="RNA-H4" type2="RNA-CS" type3="RNA-OS" angle="1.9722220547536" k="418.4"/>
  <Angle type1="RNA-HA" type2="RNA-CS" type3="RNA-HA" angle="2.0943951023932" k="292.88"/>
  <Angle type1="RNA-HA" type2="RNA-CS" type3="RNA-CT" angle="2.0943951023932" k="418.4"/>
  <Angle type1="RNA-NC" type2="RNA-CQ" type3="RNA-NC" angle="2.2532200643247" k="585.76"/>
  <Angle type1="RNA-H5" type2="RNA-CQ" type3="RNA-NC" angle="2.0149826214275" k="418.4"/>
  <Angle type1="RNA-H1" type2="RNA-CT" type3="RNA-H1" angle="1.9111355309338" k="292.88"/>
  <Angle type1="RNA-H1" type2="RNA-CT" type3="RNA-N*" angle="1.9111355309338" k="418.4"/>
  <Angle type1="RNA-H1" type2="RNA-CT" type3="RNA-OH" angle="1.9111355309338" k="418.4"/>
  <Angle type1="RNA-H1" type2="RNA-CT" type3="RNA-OS" angle="1.9111355309338" k="418.4"/>
  <Angle type1="RNA-H1" type2="RNA-CT" type3="RNA-CS" angle="1.9111355309338" k="418.4"/>
  <Angle type1="RNA-H1" type2="RNA-CT" type3="RNA-N2" angle="1.9111355309338" k="418.4"/>
  <Angle type1="RNA-H2" type2="RNA-CT" type3="RNA-H2" angle="1.9111355309338" k="292.88"/>
  <Angle type1="RNA-H2" type2="RNA-CT" type3="RNA-N*" angle="1.9111355309338" k="418.4"/>
  <Angle type1="RNA-H2" type2="RNA-CT" type3="RNA-OS" angle="1.9111355309338" k="418.4"/>
  <Angle type1="RNA-C" type2="RNA-CT" type3="RNA-H1" angle="1.9111355309338" k="418.4"/>
  <Angle type1="RNA-C" type2="RNA-CT" type3="RNA-CT" angle="1.9390607989657" k="527.184"/>
  <Angle type1="RNA-C" type2="RNA-CT" type3="RNA-OS" angle="1.9111355309338" k="502.08"/>
  <Angle type1="RNA-CS" type2="RNA-CT" type3="RNA-CT" angle="1.9373154697137" k="527.184"/>
  <Angle type1="RNA-CS" type2="RNA-CT" type3="RNA-OS" angle="1.9111355309338" k="418.4"/>
  <Angle type1="RNA-CT" type2="RNA-CT" type3="RNA-CT" angle="1.9111355309338" k="334.72"/>
  <Angle type1="RNA-CT" type2="RNA-CT" type3="RNA-H1" angle="1.9111355309338" k="418.4"/>
  <Angle type1="RNA-CT" type2="RNA-CT" type3="RNA-H2" angle="1.9111355309338" k="418.4"/>
  <Angle type1="RNA-CT" type2="RNA-CT" type3="RNA-N*" angle="1.9111355309338" k="418.4"/>
  <Angle type1="RNA-CT" type2="RNA-CT" type3="RNA-OH" angle="1.9111355309338" k="418.4"/>
  <Angle type1="RNA-CT" type2="RNA-CT" type3="RNA-OS" angle="1.9111355309338" k="418.4"/>
  <Angle type1="RNA-CT" type2="RNA-CT" type3="RNA-CA" angle="1.9896753472735" k="527.184"/>
  <Angle type1="RNA-CT" type2="RNA-CT" type3="RNA-N2" angle="1.9408061282177" k="669.44"/>
  <Angle type1="RNA-OS" type2="RNA-CT" type3="RNA-OS" angle="1.7627825445143" k="1338.88"/>
  <Angle type1="RNA-OS" type2="RNA-CT" type3="RNA-N*" angle="1.9111355309338" k="418.4"/>
  <Angle type1="RNA-C" type2="RNA-N*" type3="RNA-CS" angle="2.1223203704251" k="585.76"/>
  <Angle type1="RNA-C" type2="RNA-N*" type3="RNA-CT" angle="2.0525072003453" k="585.76"/>
  <Angle type1="RNA-C" type2="RNA-N*" type3="RNA-H" angle="2.0804324683772" k="418.4"/>
  <Angle type1="RNA-CB" type2="RNA-N*" type3="RNA-CP" angle="1.839577031602" k="585.76"/>
  <Angle type1="RNA-CB" type2="RNA-N*" type3="RNA-CT" angle="2.1956241990089" k="585.76"/>
  <Angle type1="RNA-CB" type2="RNA-N*" type3="RNA-H" angle="2.1956241990089" k="418.4"/>
  <Angle type1="RNA-CP" type2="RNA-N*" type3="RNA-CT" angle="2.2479840765687" k="585.76"/>
  <Angle type1="RNA-CP" type2="RNA-N*" type3="RNA-H" angle="2.2479840765687" k="418.4"/>
  <Angle type1="RNA-CS" type2="RNA-N*" type3="RNA-CT" angle="2.1153390534171" k="585.76"/>
  <Angle type1="RNA-CS" type2="RNA-N*" type3="RNA-H" angle="2.1153390534171" k="418.4"/>
  <Angle type1="RNA-CA" type2="RNA-N2" type3="RNA-H" angle="2.0943951023932" k="418.4"/>
  <Angle type1="RNA-CA" type2="RNA-N2" type3="RNA-CT" angle="2.150245638457" k="418.4"/>
  <Angle type1="RNA-CT" type2="RNA-N2" type3="RNA-H" angle="2.0664698343613" k="418.4"/>
  <Angle type1="RNA-H" type2="RNA-N2" type3="RNA-H" angle="2.0943951023932" k="292.88"/>
  <Angle type1="RNA-C" type2="RNA-NA" type3="RNA-C" angle="2.2060961745208" k="585.76"/>
  <Angle type1="RNA-C" type2="RNA-NA" type3="RNA-CA" angle="2.1851522234969" k="585.76"/>
  <Angle type1="RNA-C" type2="RNA-NA" type3="RNA-H" angle="2.0385445663294" k="418.4"/>
  <Angle type1="RNA-CA" type2="RNA-NA" type3="RNA-H" angle="2.0594885173533" k="418.4"/>
  <Angle type1="RNA-CB" type2="RNA-NB" type3="RNA-CP" angle="1.8116517635701" k="585.76"/>
  <Angle type1="RNA-C" type2="RNA-NC" type3="RNA-CA" angle="2.1031217486532" k="585.76"/>
  <Angle type1="RNA-CA" type2="RNA-NC" type3="RNA-CB" angle="1.9582594207376" k="585.76"/>
  <Angle type1="RNA-CA" type2="RNA-NC" type3="RNA-CQ" angle="2.0699604928653" k="585.76"/>
  <Angle type1="RNA-CB" type2="RNA-NC" type3="RNA-CQ" angle="1.9373154697137" k="585.76"/>
  <Angle type1="RNA-C" type2="RNA-OH" type3="RNA-HO" angle="1.9722220547536" k="418.4"/>
  <Angle type1="RNA-CA" type2="RNA-OH" type3="RNA-HO" angle="1.9722220547536" k="418.4"/>
  <Angle type1="RNA-CT" type2="RNA-OH" type3="RNA-HO" angle="1.8936822384138" k="460.24"/>
  <Angle type1="RNA-HO" type2="RNA-OH" type3="RNA-P" angle="1.8936822384138" k="376.56"/>
  <Angle type1="RNA-C" type2="RNA-OS" type3="RNA-CT" angle="2.0420352248334" k="502.08"/>
  <Angle type1="RNA-CS" type2="RNA-OS" type3="RNA-CT" angle="2.0420352248334" k="502.08"/>
  <Angle type1="RNA-CT" type2="RNA-OS" type3="RNA-CT" angle="1.9111355309338" k="502.08"/>
  <Angle type1="RNA-CT" type2="RNA-OS" type3="RNA-P" angle="2.1031217486532" k="836.8"/>
  <Angle type1="RNA-C" type2="RNA-OS" type3="RNA-P" angle="2.1031217486532" k="836.8"/>
  <Angle type1="RNA-P" type2="RNA-OS" type3="RNA-P" angle="2.1031217486532" k="836.8"/>
  <Angle type1="RNA-O2" type2="RNA-P" type3="RNA-OH" angle="1.8889698494335" k="376.56"/>
  <Angle type1="RNA-O2" type2="RNA-P" type3="RNA-O2" angle="2.0926497731412" k="1171.52"/>
  <Angle type1="RNA-O2" type2="RNA-P" type3="RNA-OS" angle="1.8889698494335" k="836.8"/>
  <Angle type1="RNA-OH" type2="RNA-P" type3="RNA-OS" angle="1.7907078125462" k="376.56"/>
  <Angle type1="RNA-OS" type2="RNA-P" type3="RNA-OS" angle="1.7907078125462" k="376.56"/>
  <Angle type1="RNA-H1" type2="RNA-CI" type3="RNA-CT" angle="1.9111355309338" k="418.4"/>
  <Angle type1="RNA-H1" type2="RNA-CI" type3="RNA-H1" angle="1.9111355309338" k="292.88"/>
  <Angle type1="RNA-CI" type2="RNA-CT" type3="RNA-H1" angle="1.9111355309338" k="418.4"/>
  <Angle type1="RNA-CI" type2="RNA-CT" type3="RNA-OS" angle="1.9111355309338" k="418.4"/>
  <Angle type1="RNA-CI" type2="RNA-CT" type3="RNA-CT" angle="1.9111355309338" k="334.72"/>
  <Angle type1="RNA-OS" type2="RNA-CI" type3="RNA-H1" angle="1.9111355309338" k="418.4"/>
  <Angle type1="RNA-OS" type2="RNA-CI" type3="RNA-CT" angle="1.9111355309338" k="418.4"/>
  <Angle type1="RNA-P" type2="RNA-OS" type3="RNA-CI" angle="2.1031217486532" k="836.8"/>
  <Angle type1="RNA-OH" type2="RNA-CI" type3="RNA-H1" angle="1.9111355309338" k="418.4"/>
  <Angle type1="RNA-OH" type2="RNA-CI" type3="RNA-CT" angle="1.9111355309338" k="418.4"/>
  <Angle type1="RNA-HO" type2="RNA-OH" type3="RNA-CI" angle="1.8936822384138" k="460.24"/>
  <Angle type1="RNA-H5" type2="RNA-C5" type3="RNA-N*" angle="2.147627644579" k="418.4"/>
  <Angle type1="RNA-H5" type2="RNA-C5" type3="RNA-NB" angle="2.147627644579" k="418.4"/>
  <Angle type1="RNA-N*" type2="RNA-C5" type3="RNA-NB" angle="1.9879300180215" k="585.76"/>
  <Angle type1="RNA-CB" type2="RNA-N*" type3="RNA-C5" angle="1.839577031602" k="585.76"/>
  <Angle type1="RNA-C5" type2="RNA-N*" type3="RNA-CT" angle="2.2479840765687" k="585.76"/>
  <Angle type1="RNA-CB" type2="RNA-NB" type3="RNA-C5" angle="1.8116517635701" k="585.76"/>
  <Angle type1="RNA-C4" type2="RNA-C" type3="RNA-NA" angle="1.9914206765255" k="585.76"/>
  <Angle type1="RNA-C4" type2="RNA-C" type3="RNA-O" angle="2.1868975527489" k="669.44"/>
  <Angle type1="RNA-C4" type2="RNA-CA" type3="RNA-N2" angle="2.0961404316452" k="585.76"/>
  <Angle type1="RNA-C4" type2="RNA-CA" type3="RNA-NC" angle="2.1205750411731" k="585.76"/>
  <Angle type1="RNA-C" type2="RNA-C4" type3="RNA-C4" angle="2.1066124071572" k="527.184"/>
  <Angle type1="RNA-C" type2="RNA-C4" type3="RNA-CT" angle="2.0891591146372" k="585.76"/>
  <Angle type1="RNA-C" type2="RNA-C4" type3="RNA-HA" angle="2.0891591146372" k="418.4"/>
  <Angle type1="RNA-C" type2="RNA-C4" type3="RNA-H4" angle="2.0891591146372" k="418.4"/>
  <Angle type1="RNA-CA" type2="RNA-C4" type3="RNA-C4" angle="2.0420352248334" k="527.184"/>
  <Angle type1="RNA-CA" type2="RNA-C4" type3="RNA-HA" angle="2.151990967709" k="418.4"/>
  <Angle type1="RNA-CA" type2="RNA-C4" type3="RNA-H4" angle="2.151990967709" k="418.4"/>
  <Angle type1="RNA-C4" type2="RNA-C4" type3="RNA-CT" angle="2.0891591146372" k="585.76"/>
  <Angle type1="RNA-C4" type2="RNA-C4" type3="RNA-HA" angle="2.0891591146372" k="418.4"/>
  <Angle type1="RNA-C4" type2="RNA-C4" type3="RNA-H4" angle="2.0891591146372" k="418.4"/>
  <Angle type1="RNA-C4" type2="RNA-C4" type3="RNA-N*" angle="2.1153390534171" k="585.76"/>
  <Angle type1="RNA-H4" type2="RNA-C4" type3="RNA-N*" angle="2.0786871391252" k="418.4"/>
  <Angle type1="RNA-H1" type2="RNA-CT" type3="RNA-C4" angle="1.9111355309338" k="418.4"/>
  <Angle type1="RNA-C" type2="RNA-N*" type3="RNA-C4" angle="2.1223203704251" k="585.76"/>
  <Angle type1="RNA-C4" type2="RNA-N*" type3="RNA-CT" angle="2.1153390534171" k="585.76"/>
 </HarmonicAngleForce>
 <PeriodicTorsionForce ordering="amber">
  <Proper type1="" type2="RNA-C" type3="RNA-C" type4="" k1="15.167" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="RNA-C" type3="RNA-CA" type4="" k1="15.167" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="RNA-C" type3="RNA-CB" type4="" k1="12.552" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="RNA-C" type3="RNA-CS" type4="" k1="9.1002" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="RNA-C" type3="RNA-CT" type4="" k1="0" periodicity1="2" phase1="0"/>
  <Proper type1="" type2="RNA-C" type3="RNA-N*" type4="" k1="6.0668" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="RNA-C" type3="RNA-NA" type4="" k1="5.6484" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="RNA-C" type3="RNA-NC" type4="" k1="16.736" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="RNA-C" type3="RNA-O" type4="" k1="11.7152" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="RNA-C" type3="RNA-OH" type4="" k1="9.6232" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="RNA-C" type3="RNA-OS" type4="" k1="11.2968" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="RNA-CA" type3="RNA-CA" type4="" k1="15.167" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="RNA-CA" type3="RNA-CB" type4="" k1="14.644" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="RNA-CA" type3="RNA-CS" type4="" k1="10.6692" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="RNA-CA" type3="RNA-CT" type4="" k1="0" periodicity1="2" phase1="0"/>
  <Proper type1="" type2="RNA-CA" type3="RNA-N2" type4="" k1="10.0416" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="RNA-CA" type3="RNA-NA" type4="" k1="6.276" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="RNA-CA" type3="RNA-NC" type4="" k1="20.0832" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="RNA-CA" type3="RNA-OH" type4="" k1="3.7656" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="RNA-CB" type3="RNA-CB" type4="" k1="22.8028" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="RNA-CB" type3="RNA-N*" type4="" k1="6.9036" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="RNA-CB" type3="RNA-NB" type4="" k1="10.6692" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="RNA-CB" type3="RNA-NC" type4="" k1="17.3636" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="RNA-CP" type3="RNA-N*" type4="" k1="7.1128" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="RNA-CP" type3="RNA-NB" type4="" k1="41.84" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="RNA-CS" type3="RNA-CS" type4="" k1="27.8236" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="RNA-CS" type3="RNA-CT" type4="" k1="0" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="RNA-CS" type3="RNA-N*" type4="" k1="7.7404" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="RNA-CS" type3="RNA-OS" type4="" k1="4.3932" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="RNA-CQ" type3="RNA-NC" type4="" k1="28.4512" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="RNA-CT" type3="RNA-CT" type4="" k1="0.65084444444444" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="RNA-CT" type3="RNA-N*" type4="" k1="0" periodicity1="2" phase1="0"/>
  <Proper type1="" type2="RNA-CT" type3="RNA-N2" type4="" k1="0" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="RNA-CT" type3="RNA-OH" type4="" k1="0.69733333333333" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="RNA-CT" type3="RNA-OS" type4="" k1="1.6038666666667" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="RNA-OH" type3="RNA-P" type4="" k1="1.046" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="RNA-OS" type3="RNA-P" type4="" k1="1.046" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="RNA-CI" type3="RNA-OS" type4="" k1="1.6038666666667" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="RNA-CI" type3="RNA-OH" type4="" k1="0.69733333333333" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="RNA-CI" type3="RNA-CT" type4="" k1="0.65084444444444" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="RNA-C5" type3="RNA-N*" type4="" k1="7.1128" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="RNA-C5" type3="RNA-NB" type4="" k1="41.84" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="RNA-C" type3="RNA-C4" type4="" k1="9.1002" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="RNA-CA" type3="RNA-C4" type4="" k1="10.6692" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="RNA-C4" type3="RNA-C4" type4="" k1="27.8236" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="RNA-C4" type3="RNA-CT" type4="" k1="0" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="RNA-C4" type3="RNA-N*" type4="" k1="7.7404" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="RNA-CT" type2="RNA-OS" type3="RNA-CT" type4="RNA-CI" k1="1.602472" periodicity1="3" phase1="0" k2="0.4184" periodicity2="2" phase2="3.1415926535898"/>
  <Proper type1="RNA-H1" type2="RNA-CI" type3="RNA-CT" type4="RNA-OS" k1="0" periodicity1="3" phase1="0" k2="1.046" periodicity2="1" phase2="0"/>
  <Proper type1="RNA-H1" type2="RNA-CI" type3="RNA-CT" type4="RNA-OH" k1="0" periodicity1="3" phase1="0" k2="1.046" periodicity2="1" phase2="0"/>
  <Proper type1="RNA-H1" type2="RNA-CT" type3="RNA-CI" type4="RNA-OS" k1="0" periodicity1="3" phase1="0" k2="1.046" periodicity2="1" phase2="0"/>
  <Proper type1="RNA-H1" type2="RNA-CT" type3="RNA-CI" type4="RNA-OH" k1="0" periodicity1="3" phase1="0" k2="1.046" periodicity2="1" phase2="0"/>
  <Proper type1="RNA-CI" type2="RNA-CT" type3="RNA-CT" type4="RNA-CT" k1="0.75312" periodicity1="3" phase1="0" k2="1.046" periodicity2="2" phase2="3.1415926535898" k3="0.8368" periodicity3="1" phase3="3.1415926535898"/>
  <Proper type1="RNA-OS" type2="RNA-P" type3="RNA-OS" type4="RNA-CI" k1="0.774797304" periodicity1="1" phase1="0.554928831935" k2="5.257325704" periodicity2="2" phase2="6.1428538540022" k3="1.484725872" periodicity3="3" phase3="6.2351447704526"/>
  <Proper type1="RNA-OH" type2="RNA-P" type3="RNA-OS" type4="RNA-CI" k1="0.774797304" periodicity1="1" phase1="0.554928831935" k2="5.257325704" periodicity2="2" phase2="6.1428538540022" k3="1.484725872" periodicity3="3" phase3="6.2351447704526"/>
  <Proper type1="RNA-CT" type2="RNA-CT" type3="RNA-CI" type4="RNA-OS" k1="4.92891936" periodicity1="1" phase1="3.3331692425337" k2="0.385354768" periodicity2="2" phase2="5.159765562357" k3="4.02848072" periodicity3="3" phase3="6.075409968382"/>
  <Proper type1="RNA-CT" type2="RNA-CT" type3="RNA-CI" type4="RNA-OH" k1="4.92891936" periodicity1="1" phase1="3.3331692425337" k2="0.385354768" periodicity2="2" phase2="5.159765562357" k3="4.02848072" periodicity3="3" phase3="6.075409968382"/>
  <Proper type1="RNA-C4" type2="RNA-C4" type3="RNA-C" type4="RNA-O" k1="9.1002" periodicity1="2" phase1="3.1415926535898" k2="1.2552" periodicity2="3" phase2="0"/>
  <Proper type1="RNA-OS" type2="RNA-CT" type3="RNA-N*" type4="RNA-C5" k1="4.04011224" periodicity1="1" phase1="1.2006154831054" k2="4.49374152" periodicity2="2" phase2="0.27289968184183" k3="1.91434736" periodicity3="3" phase3="2.9946132412916" k4="1.29356728" periodicity4="4" phase4="0.33322000612001"/>
  <Proper type1="RNA-OS" type2="RNA-CT" type3="RNA-N*" type4="RNA-CP" k1="2.9501384" periodicity1="1" phase1="1.3047348449624" k2="4.45788464" periodicity2="2" phase2="0.10870957778972" k3="1.85238232" periodicity3="3" phase3="2.9435030194762" k4="1.07118768" periodicity4="4" phase4="0.069369856449767"/>
  <Proper type1="RNA-OS" type2="RNA-CT" type3="RNA-N*" type4="RNA-C4" k1="5.12565104" periodicity1="1" phase1="2.5654455048724" k2="6.83912456" periodicity2="2" phase2="0.2875709195341" k3="3.92237448" periodicity3="3" phase3="3.2441726350465" k4="1.29842072" periodicity4="4" phase4="0.56128043414886"/>
  <Proper type1="RNA-OS" type2="RNA-CT" type3="RNA-N*" type4="RNA-CS" k1="4.28918576" periodicity1="1" phase1="2.6155207464414" k2="7.31681184" periodicity2="2" phase2="0.29260095843835" k3="2.432996" periodicity3="3" phase3="3.1302026348913" k4="1.47059232" periodicity4="4" phase4="0.27928060558712"/>
  <Proper type1="RNA-OH" type2="RNA-P" type3="RNA-OS" type4="RNA-CT" k1="1.046" periodicity1="3" phase1="0" k2="5.0208" periodicity2="2" phase2="0"/>
  <Proper type1="RNA-OS" type2="RNA-P" type3="RNA-OS" type4="RNA-CT" k1="1.046" periodicity1="3" phase1="0" k2="5.0208" periodicity2="2" phase2="0"/>
  <Proper type1="RNA-H1" type2="RNA-CT" type3="RNA-C" type4="RNA-O" k1="3.3472" periodicity1="1" phase1="0" k2="0" periodicity2="2" phase2="0" k3="0.33472" periodicity3="3" phase3="3.1415926535898"/>
  <Proper type1="RNA-HO" type2="RNA-OH" type3="RNA-CT" type4="RNA-CT" k1="0.66944" periodicity1="3" phase1="0" k2="1.046" periodicity2="1" phase2="0"/>
  <Proper type1="RNA-HO" type2="RNA-OH" type3="RNA-C" type4="RNA-O" k1="9.6232" periodicity1="2" phase1="3.1415926535898" k2="7.9496" periodicity2="1" phase2="0"/>
  <Proper type1="RNA-CS" type2="RNA-CS" type3="RNA-C" type4="RNA-O" k1="9.1002" periodicity1="2" phase1="3.1415926535898" k2="1.2552" periodicity2="3" phase2="0"/>
  <Proper type1="RNA-CT" type2="RNA-CS" type3="RNA-CS" type4="RNA-CT" k1="27.8236" periodicity1="2" phase1="3.1415926535898" k2="7.9496" periodicity2="1" phase2="3.1415926535898"/>
  <Proper type1="RNA-CT" type2="RNA-CT" type3="RNA-CT" type4="RNA-CT" k1="0.75312" periodicity1="3" phase1="0" k2="1.046" periodicity2="2" phase2="3.1415926535898" k3="0.8368" periodicity3="1" phase3="3.1415926535898"/>
  <Proper type1="RNA-CT" type2="RNA-CT" type3="RNA-OS" type4="RNA-CT" k1="1.602472" periodicity1="3" phase1="0" k2="0.4184" periodicity2="2" phase2="3.1415926535898"/>
  <Proper type1="RNA-CT" type2="RNA-CT" type3="RNA-OS" type4="RNA-C" k1="1.602472" periodicity1="3" phase1="0" k2="3.3472" periodicity2="1" phase2="3.1415926535898"/>
  <Proper type1="RNA-CT" type2="RNA-OS" type3="RNA-CT" type4="RNA-OS" k1="0.4184" periodicity1="3" phase1="0" k2="3.5564" periodicity2="2" phase2="3.1415926535898" k3="5.6484" periodicity3="1" phase3="3.1415926535898"/>
  <Proper type1="RNA-CT" type2="RNA-OS" type3="RNA-CT" type4="RNA-N*" k1="1.602472" periodicity1="3" phase1="0" k2="2.7196" periodicity2="2" phase2="0"/>
  <Proper type1="RNA-O" type2="RNA-C" type3="RNA-OS" type4="RNA-CT" k1="11.2968" periodicity1="2" phase1="3.1415926535898" k2="5.8576" periodicity2="1" phase2="3.1415926535898"/>
  <Proper type1="RNA-OS" type2="RNA-CT" type3="RNA-CT" type4="RNA-OS" k1="0.602496" periodicity1="3" phase1="0" k2="4.9162" periodicity2="2" phase2="0"/>
  <Proper type1="RNA-OS" type2="RNA-CT" type3="RNA-CT" type4="RNA-OH" k1="0.602496" periodicity1="3" phase1="0" k2="4.9162" periodicity2="2" phase2="0"/>
  <Proper type1="RNA-OH" type2="RNA-CT" type3="RNA-CT" type4="RNA-OH" k1="0.602496" periodicity1="3" phase1="0" k2="4.9162" periodicity2="2" phase2="0"/>
  <Proper type1="RNA-H1" type2="RNA-CT" type3="RNA-CT" type4="RNA-OS" k1="0" periodicity1="3" phase1="0" k2="1.046" periodicity2="1" phase2="0"/>
  <Proper type1="RNA-H1" type2="RNA-CT" type3="RNA-CT" type4="RNA-OH" k1="0" periodicity1="3" phase1="0" k2="1.046" periodicity2="1" phase2="0"/>
  <Improper type1="RNA-C" type2="" type3="" type4="RNA-O" k1="43.932" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="RNA-C" type2="" type3="RNA-O2" type4="RNA-O2" k1="43.932" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="RNA-N2" type2="" type3="" type4="RNA-H" k1="4.184" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="RNA-NA" type2="" type3="" type4="RNA-H" k1="4.184" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="RNA-CA" type2="" type3="RNA-N2" type4="RNA-N2" k1="43.932" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="RNA-CA" type2="" type3="" type4="RNA-HA" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="RNA-CQ" type2="" type3="" type4="RNA-H5" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="RNA-CP" type2="" type3="" type4="RNA-H5" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="RNA-CS" type2="" type3="" type4="RNA-H4" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="RNA-CS" type2="" type3="" type4="RNA-HA" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="RNA-CA" type2="" type3="" type4="RNA-H4" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="RNA-CA" type2="" type3="" type4="RNA-H5" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="RNA-N*" type2="RNA-CB" type3="RNA-CP" type4="RNA-CT" k1="4.184" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="RNA-N*" type2="RNA-C" type3="RNA-CS" type4="RNA-CT" k1="4.184" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="RNA-C" type2="RNA-CT" type3="RNA-O" type4="RNA-OH" k1="43.932" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="RNA-CA" type2="RNA-CA" type3="RNA-CA" type4="RNA-CT" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="RNA-CS" type2="RNA-C" type3="RNA-CS" type4="RNA-CT" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="RNA-CA" type2="RNA-CS" type3="RNA-N2" type4="RNA-NC" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="RNA-CA" type2="RNA-CB" type3="RNA-N2" type4="RNA-NC" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="RNA-CA" type2="RNA-N2" type3="RNA-NA" type4="RNA-NC" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="RNA-C" type2="RNA-CA" type3="RNA-CA" type4="RNA-OH" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="RNA-CA" type2="RNA-CA" type3="RNA-CA" type4="RNA-OH" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="RNA-C" type2="RNA-H5" type3="RNA-O" type4="RNA-OH" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="RNA-C" type2="RNA-H5" type3="RNA-O" type4="RNA-OS" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="RNA-CS" type2="RNA-CS" type3="RNA-CT" type4="RNA-HA" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="RNA-C" type2="RNA-CS" type3="RNA-H4" type4="RNA-O" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="RNA-C5" type2="" type3="" type4="RNA-H5" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="RNA-N*" type2="RNA-C5" type3="RNA-CB" type4="RNA-CT" k1="4.184" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="RNA-C4" type2="" type3="" type4="RNA-H4" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="RNA-C4" type2="" type3="" type4="RNA-HA" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="RNA-N*" type2="RNA-C" type3="RNA-C4" type4="RNA-CT" k1="4.184" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="RNA-C4" type2="RNA-C" type3="RNA-C4" type4="RNA-CT" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="RNA-CA" type2="RNA-C4" type3="RNA-N2" type4="RNA-NC" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="RNA-C" type2="RNA-CA" type3="RNA-CA" type4="RNA-OS" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
 </PeriodicTorsionForce>
 <Residues>
  <Residue name="A">
   <Atom name="P" type="RNA-P" charge="1.1662"/>
   <Atom name="OP1" type="RNA-O2" charge="-0.776"/>
   <Atom name="OP2" type="RNA-O2" charge="-0.776"/>
   <Atom name="O5'" type="RNA-OS" charge="-0.4989"/>
   <Atom name="C5'" type="RNA-CI" charge="0.0558"/>
   <Atom name="H5'" type="RNA-H1" charge="0.0679"/>
   <Atom name="H5''" type="RNA-H1" charge="0.0679"/>
   <Atom name="C4'" type="RNA-CT" charge="0.1065"/>
   <Atom name="H4'" type="RNA-H1" charge="0.1174"/>
   <Atom name="O4'" type="RNA-OS" charge="-0.3548"/>
   <Atom name="C1'" type="RNA-CT" charge="0.0394"/>
   <Atom name="H1'" type="RNA-H2" charge="0.2007"/>
   <Atom name="N9" type="RNA-N*" charge="-0.0251"/>
   <Atom name="C8" type="RNA-C5" charge="0.2006"/>
   <Atom name="H8" type="RNA-H5" charge="0.1553"/>
   <Atom name="N7" type="RNA-NB" charge="-0.6073"/>
   <Atom name="C5" type="RNA-CB" charge="0.0515"/>
   <Atom name="C6" type="RNA-CA" charge="0.7009"/>
   <Atom name="N6" type="RNA-N2" charge="-0.9019"/>
   <Atom name="H61" type="RNA-H" charge="0.4115"/>
   <Atom name="H62" type="RNA-H" charge="0.4115"/>
   <Atom name="N1" type="RNA-NC" charge="-0.7615"/>
   <Atom name="C2" type="RNA-CQ" charge="0.5875"/>
   <Atom name="H2" type="RNA-H5" charge="0.0473"/>
   <Atom name="N3" type="RNA-NC" charge="-0.6997"/>
   <Atom name="C4" type="RNA-CB" charge="0.3053"/>
   <Atom name="C3'" type="RNA-CT" charge="0.2022"/>
   <Atom name="H3'" type="RNA-H1" charge="0.0615"/>
   <Atom name="C2'" type="RNA-CT" charge="0.067"/>
   <Atom name="H2'" type="RNA-H1" charge="0.0972"/>
   <Atom name="O2'" type="RNA-OH" charge="-0.6139"/>
   <Atom name="HO2'" type="RNA-HO" charge="0.4186"/>
   <Atom name="O3'" type="RNA-OS" charge="-0.5246"/>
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
   <Bond atomName1="C2'" atomName2="O2'"/><Bond atomName1="O2'" atomName2="HO2'"/>
   <ExternalBond atomName="P"/><ExternalBond atomName="O3'"/>
  </Residue>
  <Residue name="A3">
   <Atom name="P" type="RNA-P" charge="1.1662"/>
   <Atom name="OP1" type="RNA-O2" charge="-0.776"/>
   <Atom name="OP2" type="RNA-O2" charge="-0.776"/>
   <Atom name="O5'" type="RNA-OS" charge="-0.4989"/>
   <Atom name="C5'" type="RNA-CI" charge="0.0558"/>
   <Atom name="H5'" type="RNA-H1" charge="0.0679"/>
   <Atom name="H5''" type="RNA-H1" charge="0.0679"/>
   <Atom name="C4'" type="RNA-CT" charge="0.1065"/>
   <Atom name="H4'" type="RNA-H1" charge="0.1174"/>
   <Atom name="O4'" type="RNA-OS" charge="-0.3548"/>
   <Atom name="C1'" type="RNA-CT" charge="0.0394"/>
   <Atom name="H1'" type="RNA-H2" charge="0.2007"/>
   <Atom name="N9" type="RNA-N*" charge="-0.0251"/>
   <Atom name="C8" type="RNA-C5" charge="0.2006"/>
   <Atom name="H8" type="RNA-H5" charge="0.1553"/>
   <Atom name="N7" type="RNA-NB" charge="-0.6073"/>
   <Atom name="C5" type="RNA-CB" charge="0.0515"/>
   <Atom name="C6" type="RNA-CA" charge="0.7009"/>
   <Atom name="N6" type="RNA-N2" charge="-0.9019"/>
   <Atom name="H61" type="RNA-H" charge="0.4115"/>
   <Atom name="H62" type="RNA-H" charge="0.4115"/>
   <Atom name="N1" type="RNA-NC" charge="-0.7615"/>
   <Atom name="C2" type="RNA-CQ" charge="0.5875"/>
   <Atom name="H2" type="RNA-H5" charge="0.0473"/>
   <Atom name="N3" type="RNA-NC" charge="-0.6997"/>
   <Atom name="C4" type="RNA-CB" charge="0.3053"/>
   <Atom name="C3'" type="RNA-CT" charge="0.2022"/>
   <Atom name="H3'" type="RNA-H1" charge="0.0615"/>
   <Atom name="C2'" type="RNA-CT" charge="0.067"/>
   <Atom name="H2'" type="RNA-H1" charge="0.0972"/>
   <Atom name="O2'" type="RNA-OH" charge="-0.6139"/>
   <Atom name="HO2'" type="RNA-HO" charge="0.4186"/>
   <Atom name="O3'" type="RNA-OH" charge="-0.6541"/>
   <Atom name="HO3'" type="RNA-HO" charge="0.4376"/>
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
   <Bond atomName1="C2'" atomName2="O2'"/><Bond atomName1="O2'" atomName2="HO2'"/><Bond atomName1="O3'" atomName2="HO3'"/>
   <ExternalBond atomName="P"/>
  </Residue>
  <Residue name="A5">
   <Atom name="HO5'" type="RNA-HO" charge="0.4295"/>
   <Atom name="O5'" type="RNA-OH" charge="-0.6223"/>
   <Atom name="C5'" type="RNA-CI" charge="0.0558"/>
   <Atom name="H5'" type="RNA-H1" charge="0.0679"/>
   <Atom name="H5''" type="RNA-H1" charge="0.0679"/>
   <Atom name="C4'" type="RNA-CT" charge="0.1065"/>
   <Atom name="H4'" type="RNA-H1" charge="0.1174"/>
   <Atom name="O4'" type="RNA-OS" charge="-0.3548"/>
   <Atom name="C1'" type="RNA-CT" charge="0.0394"/>
   <Atom name="H1'" type="RNA-H2" charge="0.2007"/>
   <Atom name="N9" type="RNA-N*" charge="-0.0251"/>
   <Atom name="C8" type="RNA-C5" charge="0.2006"/>
   <Atom name="H8" type="RNA-H5" charge="0.1553"/>
   <Atom name="N7" type="RNA-NB" charge="-0.6073"/>
   <Atom name="C5" type="RNA-CB" charge="0.0515"/>
   <Atom name="C6" type="RNA-CA" charge="0.7009"/>
   <Atom name="N6" type="RNA-N2" charge="-0.9019"/>
   <Atom name="H61" type="RNA-H" charge="0.4115"/>
   <Atom name="H62" type="RNA-H" charge="0.4115"/>
   <Atom name="N1" type="RNA-NC" charge="-0.7615"/>
   <Atom name="C2" type="RNA-CQ" charge="0.5875"/>
   <Atom name="H2" type="RNA-H5" charge="0.0473"/>
   <Atom name="N3" type="RNA-NC" charge="-0.6997"/>
   <Atom name="C4" type="RNA-CB" charge="0.3053"/>
   <Atom name="C3'" type="RNA-CT" charge="0.2022"/>
   <Atom name="H3'" type="RNA-H1" charge="0.0615"/>
   <Atom name="C2'" type="RNA-CT" charge="0.067"/>
   <Atom name="H2'" type="RNA-H1" charge="0.0972"/>
   <Atom name="O2'" type="RNA-OH" charge="-0.6139"/>
   <Atom name="HO2'" type="RNA-HO" charge="0.4186"/>
   <Atom name="O3'" type="RNA-OS" charge="-0.5246"/>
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
   <Bond atomName1="C2'" atomName2="H2'"/><Bond atomName1="C2'" atomName2="O2'"/><Bond atomName1="O2'" atomName2="HO2'"/>
   <ExternalBond atomName="O3'"/>
  </Residue>
  <Residue name="AN">
   <Atom name="HO5'" type="RNA-HO" charge="0.4295"/>
   <Atom name="O5'" type="RNA-OH" charge="-0.6223"/>
   <Atom name="C5'" type="RNA-CI" charge="0.0558"/>
   <Atom name="H5'" type="RNA-H1" charge="0.0679"/>
   <Atom name="H5''" type="RNA-H1" charge="0.0679"/>
   <Atom name="C4'" type="RNA-CT" charge="0.1065"/>
   <Atom name="H4'" type="RNA-H1" charge="0.1174"/>
   <Atom name="O4'" type="RNA-OS" charge="-0.3548"/>
   <Atom name="C1'" type="RNA-CT" charge="0.0394"/>
   <Atom name="H1'" type="RNA-H2" charge="0.2007"/>
   <Atom name="N9" type="RNA-N*" charge="-0.0251"/>
   <Atom name="C8" type="RNA-C5" charge="0.2006"/>
   <Atom name="H8" type="RNA-H5" charge="0.1553"/>
   <Atom name="N7" type="RNA-NB" charge="-0.6073"/>
   <Atom name="C5" type="RNA-CB" charge="0.0515"/>
   <Atom name="C6" type="RNA-CA" charge="0.7009"/>
   <Atom name="N6" type="RNA-N2" charge="-0.9019"/>
   <Atom name="H61" type="RNA-H" charge="0.4115"/>
   <Atom name="H62" type="RNA-H" charge="0.4115"/>
   <Atom name="N1" type="RNA-NC" charge="-0.7615"/>
   <Atom name="C2" type="RNA-CQ" charge="0.5875"/>
   <Atom name="H2" type="RNA-H5" charge="0.0473"/>
   <Atom name="N3" type="RNA-NC" charge="-0.6997"/>
   <Atom name="C4" type="RNA-CB" charge="0.3053"/>
   <Atom name="C3'" type="RNA-CT" charge="0.2022"/>
   <Atom name="H3'" type="RNA-H1" charge="0.0615"/>
   <Atom name="C2'" type="RNA-CT" charge="0.067"/>
   <Atom name="H2'" type="RNA-H1" charge="0.0972"/>
   <Atom name="O2'" type="RNA-OH" charge="-0.6139"/>
   <Atom name="HO2'" type="RNA-HO" charge="0.4186"/>
   <Atom name="O3'" type="RNA-OH" charge="-0.6541"/>
   <Atom name="HO3'" type="RNA-HO" charge="0.4376"/>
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
   <Bond atomName1="C2'" atomName2="H2'"/><Bond atomName1="C2'" atomName2="O2'"/><Bond atomName1="O2'" atomName2="HO2'"/>
   <Bond atomName1="O3'" atomName2="HO3'"/>
  </Residue>
  <Residue name="C">
   <Atom name="P" type="RNA-P" charge="1.1662"/>
   <Atom name="OP1" type="RNA-O2" charge="-0.776"/>
   <Atom name="OP2" type="RNA-O2" charge="-0.776"/>
   <Atom name="O5'" type="RNA-OS" charge="-0.4989"/>
   <Atom name="C5'" type="RNA-CI" charge="0.0558"/>
   <Atom name="H5'" type="RNA-H1" charge="0.0679"/>
   <Atom name="H5''" type="RNA-H1" charge="0.0679"/>
   <Atom name="C4'" type="RNA-CT" charge="0.1065"/>
   <Atom name="H4'" type="RNA-H1" charge="0.1174"/>
   <Atom name="O4'" type="RNA-OS" charge="-0.3548"/>
   <Atom name="C1'" type="RNA-CT" charge="0.0066"/>
   <Atom name="H1'" type="RNA-H2" charge="0.2029"/>
   <Atom name="N1" type="RNA-N*" charge="-0.0484"/>
   <Atom name="C6" type="RNA-C4" charge="0.0053"/>
   <Atom name="H6" type="RNA-H4" charge="0.1958"/>
   <Atom name="C5" type="RNA-C4" charge="-0.5215"/>
   <Atom name="H5" type="RNA-HA" charge="0.1928"/>
   <Atom name="C4" type="RNA-CA" charge="0.8185"/>
   <Atom name="N4" type="RNA-N2" charge="-0.953"/>
   <Atom name="H41" type="RNA-H" charge="0.4234"/>
   <Atom name="H42" type="RNA-H" charge="0.4234"/>
   <Atom name="N3" type="RNA-NC" charge="-0.7584"/>
   <Atom name="C2" type="RNA-C" charge="0.7538"/>
   <Atom name="O2" type="RNA-O" charge="-0.6252"/>
   <Atom name="C3'" type="RNA-CT" charge="0.2022"/>
   <Atom name="H3'" type="RNA-H1" charge="0.0615"/>
   <Atom name="C2'" type="RNA-CT" charge="0.067"/>
   <Atom name="H2'" type="RNA-H1" charge="0.0972"/>
   <Atom name="O2'" type="RNA-OH" charge="-0.6139"/>
   <Atom name="HO2'" type="RNA-HO" charge="0.4186"/>
   <Atom name="O3'" type="RNA-OS" charge="-0.5246"/>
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
   <Bond atomName1="C2'" atomName2="O2'"/><Bond atomName1="O2'" atomName2="HO2'"/>
   <ExternalBond atomName="P"/><ExternalBond atomName="O3'"/>
  </Residue>
  <Residue name="C3">
   <Atom name="P" type="RNA-P" charge="1.1662"/>
   <Atom name="OP1" type="RNA-O2" charge="-0.776"/>
   <Atom name="OP2" type="RNA-O2" charge="-0.776"/>
   <Atom name="O5'" type="RNA-OS" charge="-0.4989"/>
   <Atom name="C5'" type="RNA-CI" charge="0.0558"/>
   <Atom name="H5'" type="RNA-H1" charge="0.0679"/>
   <Atom name="H5''" type="RNA-H1" charge="0.0679"/>
   <Atom name="C4'" type="RNA-CT" charge="0.1065"/>
   <Atom name="H4'" type="RNA-H1" charge="0.1174"/>
   <Atom name="O4'" type="RNA-OS" charge="-0.3548"/>
   <Atom name="C1'" type="RNA-CT" charge="0.0066"/>
   <Atom name="H1'" type="RNA-H2" charge="0.2029"/>
   <Atom name="N1" type="RNA-N*" charge="-0.0484"/>
   <Atom name="C6" type="RNA-C4" charge="0.0053"/>
   <Atom name="H6" type="RNA-H4" charge="0.1958"/>
   <Atom name="C5" type="RNA-C4" charge="-0.5215"/>
   <Atom name="H5" type="RNA-HA" charge="0.1928"/>
   <Atom name="C4" type="RNA-CA" charge="0.8185"/>
   <Atom name="N4" type="RNA-N2" charge="-0.953"/>
   <Atom name="H41" type="RNA-H" charge="0.4234"/>
   <Atom name="H42" type="RNA-H" charge="0.4234"/>
   <Atom name="N3" type="RNA-NC" charge="-0.7584"/>
   <Atom name="C2" type="RNA-C" charge="0.7538"/>
   <Atom name="O2" type="RNA-O" charge="-0.6252"/>
   <Atom name="C3'" type="RNA-CT" charge="0.2022"/>
   <Atom name="H3'" type="RNA-H1" charge="0.0615"/>
   <Atom name="C2'" type="RNA-CT" charge="0.067"/>
   <Atom name="H2'" type="RNA-H1" charge="0.0972"/>
   <Atom name="O2'" type="RNA-OH" charge="-0.6139"/>
   <Atom name="HO2'" type="RNA-HO" charge="0.4186"/>
   <Atom name="O3'" type="RNA-OH" charge="-0.6541"/>
   <Atom name="HO3'" type="RNA-HO" charge="0.4376"/>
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
   <Bond atomName1="C2'" atomName2="O2'"/><Bond atomName1="O2'" atomName2="HO2'"/><Bond atomName1="O3'" atomName2="HO3'"/>
   <ExternalBond atomName="P"/>
  </Residue>
  <Residue name="C5">
   <Atom name="HO5'" type="RNA-HO" charge="0.4295"/>
   <Atom name="O5'" type="RNA-OH" charge="-0.6223"/>
   <Atom name="C5'" type="RNA-CI" charge="0.0558"/>
   <Atom name="H5'" type="RNA-H1" charge="0.0679"/>
   <Atom name="H5''" type="RNA-H1" charge="0.0679"/>
   <Atom name="C4'" type="RNA-CT" charge="0.1065"/>
   <Atom name="H4'" type="RNA-H1" charge="0.1174"/>
   <Atom name="O4'" type="RNA-OS" charge="-0.3548"/>
   <Atom name="C1'" type="RNA-CT" charge="0.0066"/>
   <Atom name="H1'" type="RNA-H2" charge="0.2029"/>
   <Atom name="N1" type="RNA-N*" charge="-0.0484"/>
   <Atom name="C6" type="RNA-C4" charge="0.0053"/>
   <Atom name="H6" type="RNA-H4" charge="0.1958"/>
   <Atom name="C5" type="RNA-C4" charge="-0.5215"/>
   <Atom name="H5" type="RNA-HA" charge="0.1928"/>
   <Atom name="C4" type="RNA-CA" charge="0.8185"/>
   <Atom name="N4" type="RNA-N2" charge="-0.953"/>
   <Atom name="H41" type="RNA-H" charge="0.4234"/>
   <Atom name="H42" type="RNA-H" charge="0.4234"/>
   <Atom name="N3" type="RNA-NC" charge="-0.7584"/>
   <Atom name="C2" type="RNA-C" charge="0.7538"/>
   <Atom name="O2" type="RNA-O" charge="-0.6252"/>
   <Atom name="C3'" type="RNA-CT" charge="0.2022"/>
   <Atom name="H3'" type="RNA-H1" charge="0.0615"/>
   <Atom name="C2'" type="RNA-CT" charge="0.067"/>
   <Atom name="H2'" type="RNA-H1" charge="0.0972"/>
   <Atom name="O2'" type="RNA-OH" charge="-0.6139"/>
   <Atom name="HO2'" type="RNA-HO" charge="0.4186"/>
   <Atom name="O3'" type="RNA-OS" charge="-0.5246"/>
   <Bond atomName1="HO5'" atomName2="O5'"/><Bond atomName1="O5'" atomName2="C5'"/><Bond atomName1="C5'" atomName2="H5'"/>
   <Bond atomName1="C5'" atomName2="H5''"/><Bond atomName1="C5'" atomName2="C4'"/><Bond atomName1="C4'" atomName2="H4'"/>
   <Bond atomName1="C4'" atomName2="O4'"/><Bond atomName1="C4'" atomName2="C3'"/><Bond atomName1="O4'" atomName2="C1'"/>
   <Bond atomName1="C1'" atomName2="H1'"/><Bond atomName1="C1'" atomName2="N1"/><Bond atomName1="C1'" atomName2="C2'"/>
   <Bond atomName1="N1" atomName2="C6"/><Bond atomName1="N1" atomName2="C2"/><Bond atomName1="C6" atomName2="H6"/>
   <Bond atomName1="C6" atomName2="C5"/><Bond atomName1="C5" atomName2="H5"/><Bond atomName1="C5" atomName2="C4"/>
   <Bond atomName1="C4" atomName2="N4"/><Bond atomName1="C4" atomName2="N3"/><Bond atomName1="N4" atomName2="H41"/>
   <Bond atomName1="N4" atomName2="H42"/><Bond atomName1="N3" atomName2="C2"/><Bond atomName1="C2" atomName2="O2"/>
   <Bond atomName1="C3'" atomName2="H3'"/><Bond atomName1="C3'" atomName2="C2'"/><Bond atomName1="C3'" atomName2="O3'"/>
   <Bond atomName1="C2'" atomName2="H2'"/><Bond atomName1="C2'" atomName2="O2'"/><Bond atomName1="O2'" atomName2="HO2'"/>
   <ExternalBond atomName="O3'"/>
  </Residue>
  <Residue name="CN">
   <Atom name="HO5'" type="RNA-HO" charge="0.4295"/>
   <Atom name="O5'" type="RNA-OH" charge="-0.6223"/>
   <Atom name="C5'" type="RNA-CI" charge="0.0558"/>
   <Atom name="H5'" type="RNA-H1" charge="0.0679"/>
   <Atom name="H5''" type="RNA-H1" charge="0.0679"/>
   <Atom name="C4'" type="RNA-CT" charge="0.1065"/>
   <Atom name="H4'" type="RNA-H1" charge="0.1174"/>
   <Atom name="O4'" type="RNA-OS" charge="-0.3548"/>
   <Atom name="C1'" type="RNA-CT" charge="0.0066"/>
   <Atom name="H1'" type="RNA-H2" charge="0.2029"/>
   <Atom name="N1" type="RNA-N*" charge="-0.0484"/>
   <Atom name="C6" type="RNA-C4" charge="0.0053"/>
   <Atom name="H6" type="RNA-H4" charge="0.1958"/>
   <Atom name="C5" type="RNA-C4" charge="-0.5215"/>
   <Atom name="H5" type="RNA-HA" charge="0.1928"/>
   <Atom name="C4" type="RNA-CA" charge="0.8185"/>
   <Atom name="N4" type="RNA-N2" charge="-0.953"/>
   <Atom name="H41" type="RNA-H" charge="0.4234"/>
   <Atom name="H42" type="RNA-H" charge="0.4234"/>
   <Atom name="N3" type="RNA-NC" charge="-0.7584"/>
   <Atom name="C2" type="RNA-C" charge="0.7538"/>
   <Atom name="O2" type="RNA-O" charge="-0.6252"/>
   <Atom name="C3'" type="RNA-CT" charge="0.2022"/>
   <Atom name="H3'" type="RNA-H1" charge="0.0615"/>
   <Atom name="C2'" type="RNA-CT" charge="0.067"/>
   <Atom name="H2'" type="RNA-H1" charge="0.0972"/>
   <Atom name="O2'" type="RNA-OH" charge="-0.6139"/>
   <Atom name="HO2'" type="RNA-HO" charge="0.4186"/>
   <Atom name="O3'" type="RNA-OH" charge="-0.6541"/>
   <Atom name="HO3'" type="RNA-HO" charge="0.4376"/>
   <Bond atomName1="HO5'" atomName2="O5'"/><Bond atomName1="O5'" atomName2="C5'"/><Bond atomName1="C5'" atomName2="H5'"/>
   <Bond atomName1="C5'" atomName2="H5''"/><Bond atomName1="C5'" atomName2="C4'"/><Bond atomName1="C4'" atomName2="H4'"/>
   <Bond atomName1="C4'" atomName2="O4'"/><Bond atomName1="C4'" atomName2="C3'"/><Bond atomName1="O4'" atomName2="C1'"/>
   <Bond atomName1="C1'" atomName2="H1'"/><Bond atomName1="C1'" atomName2="N1"/><Bond atomName1="C1'" atomName2="C2'"/>
   <Bond atomName1="N1" atomName2="C6"/><Bond atomName1="N1" atomName2="C2"/><Bond atomName1="C6" atomName2="H6"/>
   <Bond atomName1="C6" atomName2="C5"/><Bond atomName1="C5" atomName2="H5"/><Bond atomName1="C5" atomName2="C4"/>
   <Bond atomName1="C4" atomName2="N4"/><Bond atomName1="C4" atomName2="N3"/><Bond atomName1="N4" atomName2="H41"/>
   <Bond atomName1="N4" atomName2="H42"/><Bond atomName1="N3" atomName2="C2"/><Bond atomName1="C2" atomName2="O2"/>
   <Bond atomName1="C3'" atomName2="H3'"/><Bond atomName1="C3'" atomName2="C2'"/><Bond atomName1="C3'" atomName2="O3'"/>
   <Bond atomName1="C2'" atomName2="H2'"/><Bond atomName1="C2'" atomName2="O2'"/><Bond atomName1="O2'" atomName2="HO2'"/>
   <Bond atomName1="O3'" atomName2="HO3'"/>
  </Residue>
  <Residue name="G">
   <Atom name="P" type="RNA-P" charge="1.1662"/>
   <Atom name="OP1" type="RNA-O2" charge="-0.776"/>
   <Atom name="OP2" type="RNA-O2" charge="-0.776"/>
   <Atom name="O5'" type="RNA-OS" charge="-0.4989"/>
   <Atom name="C5'" type="RNA-CI" charge="0.0558"/>
   <Atom name="H5'" type="RNA-H1" charge="0.0679"/>
   <Atom name="H5''" type="RNA-H1" charge="0.0679"/>
   <Atom name="C4'" type="RNA-CT" charge="0.1065"/>
   <Atom name="H4'" type="RNA-H1" charge="0.1174"/>
   <Atom name="O4'" type="RNA-OS" charge="-0.3548"/>
   <Atom name="C1'" type="RNA-CT" charge="0.0191"/>
   <Atom name="H1'" type="RNA-H2" charge="0.2006"/>
   <Atom name="N9" type="RNA-N*" charge="0.0492"/>
   <Atom name="C8" type="RNA-CP" charge="0.1374"/>
   <Atom name="H8" type="RNA-H5" charge="0.164"/>
   <Atom name="N7" type="RNA-NB" charge="-0.5709"/>
   <Atom name="C5" type="RNA-CB" charge="0.1744"/>
   <Atom name="C6" type="RNA-C" charge="0.477"/>
   <Atom name="O6" type="RNA-O" charge="-0.5597"/>
   <Atom name="N1" type="RNA-NA" charge="-0.4787"/>
   <Atom name="H1" type="RNA-H" charge="0.3424"/>
   <Atom name="C2" type="RNA-CA" charge="0.7657"/>
   <Atom name="N2" type="RNA-N2" charge="-0.9672"/>
   <Atom name="H21" type="RNA-H" charge="0.4364"/>
   <Atom name="H22" type="RNA-H" charge="0.4364"/>
   <Atom name="N3" type="RNA-NC" charge="-0.6323"/>
   <Atom name="C4" type="RNA-CB" charge="0.1222"/>
   <Atom name="C3'" type="RNA-CT" charge="0.2022"/>
   <Atom name="H3'" type="RNA-H1" charge="0.0615"/>
   <Atom name="C2'" type="RNA-CT" charge="0.067"/>
   <Atom name="H2'" type="RNA-H1" charge="0.0972"/>
   <Atom name="O2'" type="RNA-OH" charge="-0.6139"/>
   <Atom name="HO2'" type="RNA-HO" charge="0.4186"/>
   <Atom name="O3'" type="RNA-OS" charge="-0.5246"/>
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
   <Bond atomName1="C2'" atomName2="H2'"/><Bond atomName1="C2'" atomName2="O2'"/><Bond atomName1="O2'" atomName2="HO2'"/>
   <ExternalBond atomName="P"/><ExternalBond atomName="O3'"/>
  </Residue>
  <Residue name="G3">
   <Atom name="P" type="RNA-P" charge="1.1662"/>
   <Atom name="OP1" type="RNA-O2" charge="-0.776"/>
   <Atom name="OP2" type="RNA-O2" charge="-0.776"/>
   <Atom name="O5'" type="RNA-OS" charge="-0.4989"/>
   <Atom name="C5'" type="RNA-CI" charge="0.0558"/>
   <Atom name="H5'" type="RNA-H1" charge="0.0679"/>
   <Atom name="H5''" type="RNA-H1" charge="0.0679"/>
   <Atom name="C4'" type="RNA-CT" charge="0.1065"/>
   <Atom name="H4'" type="RNA-H1" charge="0.1174"/>
   <Atom name="O4'" type="RNA-OS" charge="-0.3548"/>
   <Atom name="C1'" type="RNA-CT" charge="0.0191"/>
   <Atom name="H1'" type="RNA-H2" charge="0.2006"/>
   <Atom name="N9" type="RNA-N*" charge="0.0492"/>
   <Atom name="C8" type="RNA-CP" charge="0.1374"/>
   <Atom name="H8" type="RNA-H5" charge="0.164"/>
   <Atom name="N7" type="RNA-NB" charge="-0.5709"/>
   <Atom name="C5" type="RNA-CB" charge="0.1744"/>
   <Atom name="C6" type="RNA-C" charge="0.477"/>
   <Atom name="O6" type="RNA-O" charge="-0.5597"/>
   <Atom name="N1" type="RNA-NA" charge="-0.4787"/>
   <Atom name="H1" type="RNA-H" charge="0.3424"/>
   <Atom name="C2" type="RNA-CA" charge="0.7657"/>
   <Atom name="N2" type="RNA-N2" charge="-0.9672"/>
   <Atom name="H21" type="RNA-H" charge="0.4364"/>
   <Atom name="H22" type="RNA-H" charge="0.4364"/>
   <Atom name="N3" type="RNA-NC" charge="-0.6323"/>
   <Atom name="C4" type="RNA-CB" charge="0.1222"/>
   <Atom name="C3'" type="RNA-CT" charge="0.2022"/>
   <Atom name="H3'" type="RNA-H1" charge="0.0615"/>
   <Atom name="C2'" type="RNA-CT" charge="0.067"/>
   <Atom name="H2'" type="RNA-H1" charge="0.0972"/>
   <Atom name="O2'" type="RNA-OH" charge="-0.6139"/>
   <Atom name="HO2'" type="RNA-HO" charge="0.4186"/>
   <Atom name="O3'" type="RNA-OH" charge="-0.6541"/>
   <Atom name="HO3'" type="RNA-HO" charge="0.4376"/>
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
   <Bond atomName1="C2'" atomName2="H2'"/><Bond atomName1="C2'" atomName2="O2'"/><Bond atomName1="O2'" atomName2="HO2'"/>
   <Bond atomName1="O3'" atomName2="HO3'"/>
   <ExternalBond atomName="P"/>
  </Residue>
  <Residue name="G5">
   <Atom name="HO5'" type="RNA-HO" charge="0.4295"/>
   <Atom name="O5'" type="RNA-OH" charge="-0.6223"/>
   <Atom name="C5'" type="RNA-CI" charge="0.0558"/>
   <Atom name="H5'" type="RNA-H1" charge="0.0679"/>
   <Atom name="H5''" type="RNA-H1" charge="0.0679"/>
   <Atom name="C4'" type="RNA-CT" charge="0.1065"/>
   <Atom name="H4'" type="RNA-H1" charge="0.1174"/>
   <Atom name="O4'" type="RNA-OS" charge="-0.3548"/>
   <Atom name="C1'" type="RNA-CT" charge="0.0191"/>
   <Atom name="H1'" type="RNA-H2" charge="0.2006"/>
   <Atom name="N9" type="RNA-N*" charge="0.0492"/>
   <Atom name="C8" type="RNA-CP" charge="0.1374"/>
   <Atom name="H8" type="RNA-H5" charge="0.164"/>
   <Atom name="N7" type="RNA-NB" charge="-0.5709"/>
   <Atom name="C5" type="RNA-CB" charge="0.1744"/>
   <Atom name="C6" type="RNA-C" charge="0.477"/>
   <Atom name="O6" type="RNA-O" charge="-0.5597"/>
   <Atom name="N1" type="RNA-NA" charge="-0.4787"/>
   <Atom name="H1" type="RNA-H" charge="0.3424"/>
   <Atom name="C2" type="RNA-CA" charge="0.7657"/>
   <Atom name="N2" type="RNA-N2" charge="-0.9672"/>
   <Atom name="H21" type="RNA-H" charge="0.4364"/>
   <Atom name="H22" type="RNA-H" charge="0.4364"/>
   <Atom name="N3" type="RNA-NC" charge="-0.6323"/>
   <Atom name="C4" type="RNA-CB" charge="0.1222"/>
   <Atom name="C3'" type="RNA-CT" charge="0.2022"/>
   <Atom name="H3'" type="RNA-H1" charge="0.0615"/>
   <Atom name="C2'" type="RNA-CT" charge="0.067"/>
   <Atom name="H2'" type="RNA-H1" charge="0.0972"/>
   <Atom name="O2'" type="RNA-OH" charge="-0.6139"/>
   <Atom name="HO2'" type="RNA-HO" charge="0.4186"/>
   <Atom name="O3'" type="RNA-OS" charge="-0.5246"/>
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
   <Bond atomName1="C3'" atomName2="O3'"/><Bond atomName1="C2'" atomName2="H2'"/><Bond atomName1="C2'" atomName2="O2'"/>
   <Bond atomName1="O2'" atomName2="HO2'"/>
   <ExternalBond atomName="O3'"/>
  </Residue>
  <Residue name="GN">
   <Atom name="HO5'" type="RNA-HO" charge="0.4295"/>
   <Atom name="O5'" type="RNA-OH" charge="-0.6223"/>
   <Atom name="C5'" type="RNA-CI" charge="0.0558"/>
   <Atom name="H5'" type="RNA-H1" charge="0.0679"/>
   <Atom name="H5''" type="RNA-H1" charge="0.0679"/>
   <Atom name="C4'" type="RNA-CT" charge="0.1065"/>
   <Atom name="H4'" type="RNA-H1" charge="0.1174"/>
   <Atom name="O4'" type="RNA-OS" charge="-0.3548"/>
   <Atom name="C1'" type="RNA-CT" charge="0.0191"/>
   <Atom name="H1'" type="RNA-H2" charge="0.2006"/>
   <Atom name="N9" type="RNA-N*" charge="0.0492"/>
   <Atom name="C8" type="RNA-CP" charge="0.1374"/>
   <Atom name="H8" type="RNA-H5" charge="0.164"/>
   <Atom name="N7" type="RNA-NB" charge="-0.5709"/>
   <Atom name="C5" type="RNA-CB" charge="0.1744"/>
   <Atom name="C6" type="RNA-C" charge="0.477"/>
   <Atom name="O6" type="RNA-O" charge="-0.5597"/>
   <Atom name="N1" type="RNA-NA" charge="-0.4787"/>
   <Atom name="H1" type="RNA-H" charge="0.3424"/>
   <Atom name="C2" type="RNA-CA" charge="0.7657"/>
   <Atom name="N2" type="RNA-N2" charge="-0.9672"/>
   <Atom name="H21" type="RNA-H" charge="0.4364"/>
   <Atom name="H22" type="RNA-H" charge="0.4364"/>
   <Atom name="N3" type="RNA-NC" charge="-0.6323"/>
   <Atom name="C4" type="RNA-CB" charge="0.1222"/>
   <Atom name="C3'" type="RNA-CT" charge="0.2022"/>
   <Atom name="H3'" type="RNA-H1" charge="0.0615"/>
   <Atom name="C2'" type="RNA-CT" charge="0.067"/>
   <Atom name="H2'" type="RNA-H1" charge="0.0972"/>
   <Atom name="O2'" type="RNA-OH" charge="-0.6139"/>
   <Atom name="HO2'" type="RNA-HO" charge="0.4186"/>
   <Atom name="O3'" type="RNA-OH" charge="-0.6541"/>
   <Atom name="HO3'" type="RNA-HO" charge="0.4376"/>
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
   <Bond atomName1="C3'" atomName2="O3'"/><Bond atomName1="C2'" atomName2="H2'"/><Bond atomName1="C2'" atomName2="O2'"/>
   <Bond atomName1="O2'" atomName2="HO2'"/><Bond atomName1="O3'" atomName2="HO3'"/>
  </Residue>
  <Residue name="OHE">
   <Atom name="HOP3" type="RNA-HO" charge="0.3129"/>
   <Atom name="OP3" type="RNA-OH" charge="-0.621"/>
   <Bond atomName1="HOP3" atomName2="OP3"/>
   <ExternalBond atomName="OP3"/>
  </Residue>
  <Residue name="U">
   <Atom name="P" type="RNA-P" charge="1.1662"/>
   <Atom name="OP1" type="RNA-O2" charge="-0.776"/>
   <Atom name="OP2" type="RNA-O2" charge="-0.776"/>
   <Atom name="O5'" type="RNA-OS" charge="-0.4989"/>
   <Atom name="C5'" type="RNA-CI" charge="0.0558"/>
   <Atom name="H5'" type="RNA-H1" charge="0.0679"/>
   <Atom name="H5''" type="RNA-H1" charge="0.0679"/>
   <Atom name="C4'" type="RNA-CT" charge="0.1065"/>
   <Atom name="H4'" type="RNA-H1" charge="0.1174"/>
   <Atom name="O4'" type="RNA-OS" charge="-0.3548"/>
   <Atom name="C1'" type="RNA-CT" charge="0.0674"/>
   <Atom name="H1'" type="RNA-H2" charge="0.1824"/>
   <Atom name="N1" type="RNA-N*" charge="0.0418"/>
   <Atom name="C6" type="RNA-CS" charge="-0.1126"/>
   <Atom name="H6" type="RNA-H4" charge="0.2188"/>
   <Atom name="C5" type="RNA-CS" charge="-0.3635"/>
   <Atom name="H5" type="RNA-HA" charge="0.1811"/>
   <Atom name="C4" type="RNA-C" charge="0.5952"/>
   <Atom name="O4" type="RNA-O" charge="-0.5761"/>
   <Atom name="N3" type="RNA-NA" charge="-0.3549"/>
   <Atom name="H3" type="RNA-H" charge="0.3154"/>
   <Atom name="C2" type="RNA-C" charge="0.4687"/>
   <Atom name="O2" type="RNA-O" charge="-0.5477"/>
   <Atom name="C3'" type="RNA-CT" charge="0.2022"/>
   <Atom name="H3'" type="RNA-H1" charge="0.0615"/>
   <Atom name="C2'" type="RNA-CT" charge="0.067"/>
   <Atom name="H2'" type="RNA-H1" charge="0.0972"/>
   <Atom name="O2'" type="RNA-OH" charge="-0.6139"/>
   <Atom name="HO2'" type="RNA-HO" charge="0.4186"/>
   <Atom name="O3'" type="RNA-OS" charge="-0.5246"/>
   <Bond atomName1="P" atomName2="OP1"/><Bond atomName1="P" atomName2="OP2"/><Bond atomName1="P" atomName2="O5'"/>
   <Bond atomName1="O5'" atomName2="C5'"/><Bond atomName1="C5'" atomName2="H5'"/><Bond atomName1="C5'" atomName2="H5''"/>
   <Bond atomName1="C5'" atomName2="C4'"/><Bond atomName1="C4'" atomName2="H4'"/><Bond atomName1="C4'" atomName2="O4'"/>
   <Bond atomName1="C4'" atomName2="C3'"/><Bond atomName1="O4'" atomName2="C1'"/><Bond atomName1="C1'" atomName2="H1'"/>
   <Bond atomName1="C1'" atomName2="N1"/><Bond atomName1="C1'" atomName2="C2'"/><Bond atomName1="N1" atomName2="C6"/>
   <Bond atomName1="N1" atomName2="C2"/><Bond atomName1="C6" atomName2="H6"/><Bond atomName1="C6" atomName2="C5"/>
   <Bond atomName1="C5" atomName2="H5"/><Bond atomName1="C5" atomName2="C4"/><Bond atomName1="C4" atomName2="O4"/>
   <Bond atomName1="C4" atomName2="N3"/><Bond atomName1="N3" atomName2="H3"/><Bond atomName1="N3" atomName2="C2"/>
   <Bond atomName1="C2" atomName2="O2"/><Bond atomName1="C3'" atomName2="H3'"/><Bond atomName1="C3'" atomName2="C2'"/>
   <Bond atomName1="C3'" atomName2="O3'"/><Bond atomName1="C2'" atomName2="H2'"/><Bond atomName1="C2'" atomName2="O2'"/>
   <Bond atomName1="O2'" atomName2="HO2'"/>
   <ExternalBond atomName="P"/><ExternalBond atomName="O3'"/>
  </Residue>
  <Residue name="U3">
   <Atom name="P" type="RNA-P" charge="1.1662"/>
   <Atom name="OP1" type="RNA-O2" charge="-0.776"/>
   <Atom name="OP2" type="RNA-O2" charge="-0.776"/>
   <Atom name="O5'" type="RNA-OS" charge="-0.4989"/>
   <Atom name="C5'" type="RNA-CI" charge="0.0558"/>
   <Atom name="H5'" type="RNA-H1" charge="0.0679"/>
   <Atom name="H5''" type="RNA-H1" charge="0.0679"/>
   <Atom name="C4'" type="RNA-CT" charge="0.1065"/>
   <Atom name="H4'" type="RNA-H1" charge="0.1174"/>
   <Atom name="O4'" type="RNA-OS" charge="-0.3548"/>
   <Atom name="C1'" type="RNA-CT" charge="0.0674"/>
   <Atom name="H1'" type="RNA-H2" charge="0.1824"/>
   <Atom name="N1" type="RNA-N*" charge="0.0418"/>
   <Atom name="C6" type="RNA-CS" charge="-0.1126"/>
   <Atom name="H6" type="RNA-H4" charge="0.2188"/>
   <Atom name="C5" type="RNA-CS" charge="-0.3635"/>
   <Atom name="H5" type="RNA-HA" charge="0.1811"/>
   <Atom name="C4" type="RNA-C" charge="0.5952"/>
   <Atom name="O4" type="RNA-O" charge="-0.5761"/>
   <Atom name="N3" type="RNA-NA" charge="-0.3549"/>
   <Atom name="H3" type="RNA-H" charge="0.3154"/>
   <Atom name="C2" type="RNA-C" charge="0.4687"/>
   <Atom name="O2" type="RNA-O" charge="-0.5477"/>
   <Atom name="C3'" type="RNA-CT" charge="0.2022"/>
   <Atom name="H3'" type="RNA-H1" charge="0.0615"/>
   <Atom name="C2'" type="RNA-CT" charge="0.067"/>
   <Atom name="H2'" type="RNA-H1" charge="0.0972"/>
   <Atom name="O2'" type="RNA-OH" charge="-0.6139"/>
   <Atom name="HO2'" type="RNA-HO" charge="0.4186"/>
   <Atom name="O3'" type="RNA-OH" charge="-0.6541"/>
   <Atom name="HO3'" type="RNA-HO" charge="0.4376"/>
   <Bond atomName1="P" atomName2="OP1"/><Bond atomName1="P" atomName2="OP2"/><Bond atomName1="P" atomName2="O5'"/>
   <Bond atomName1="O5'" atomName2="C5'"/><Bond atomName1="C5'" atomName2="H5'"/><Bond atomName1="C5'" atomName2="H5''"/>
   <Bond atomName1="C5'" atomName2="C4'"/><Bond atomName1="C4'" atomName2="H4'"/><Bond atomName1="C4'" atomName2="O4'"/>
   <Bond atomName1="C4'" atomName2="C3'"/><Bond atomName1="O4'" atomName2="C1'"/><Bond atomName1="C1'" atomName2="H1'"/>
   <Bond atomName1="C1'" atomName2="N1"/><Bond atomName1="C1'" atomName2="C2'"/><Bond atomName1="N1" atomName2="C6"/>
   <Bond atomName1="N1" atomName2="C2"/><Bond atomName1="C6" atomName2="H6"/><Bond atomName1="C6" atomName2="C5"/>
   <Bond atomName1="C5" atomName2="H5"/><Bond atomName1="C5" atomName2="C4"/><Bond atomName1="C4" atomName2="O4"/>
   <Bond atomName1="C4" atomName2="N3"/><Bond atomName1="N3" atomName2="H3"/><Bond atomName1="N3" atomName2="C2"/>
   <Bond atomName1="C2" atomName2="O2"/><Bond atomName1="C3'" atomName2="H3'"/><Bond atomName1="C3'" atomName2="C2'"/>
   <Bond atomName1="C3'" atomName2="O3'"/><Bond atomName1="C2'" atomName2="H2'"/><Bond atomName1="C2'" atomName2="O2'"/>
   <Bond atomName1="O2'" atomName2="HO2'"/><Bond atomName1="O3'" atomName2="HO3'"/>
   <ExternalBond atomName="P"/>
  </Residue>
  <Residue name="U5">
   <Atom name="HO5'" type="RNA-HO" charge="0.4295"/>
   <Atom name="O5'" type="RNA-OH" charge="-0.6223"/>
   <Atom name="C5'" type="RNA-CI" charge="0.0558"/>
   <Atom name="H5'" type="RNA-H1" charge="0.0679"/>
   <Atom name="H5''" type="RNA-H1" charge="0.0679"/>
   <Atom name="C4'" type="RNA-CT" charge="0.1065"/>
   <Atom name="H4'" type="RNA-H1" charge="0.1174"/>
   <Atom name="O4'" type="RNA-OS" charge="-0.3548"/>
   <Atom name="C1'" type="RNA-CT" charge="0.0674"/>
   <Atom name="H1'" type="RNA-H2" charge="0.1824"/>
   <Atom name="N1" type="RNA-N*" charge="0.0418"/>
   <Atom name="C6" type="RNA-CS" charge="-0.1126"/>
   <Atom name="H6" type="RNA-H4" charge="0.2188"/>
   <Atom name="C5" type="RNA-CS" charge="-0.3635"/>
   <Atom name="H5" type="RNA-HA" charge="0.1811"/>
   <Atom name="C4" type="RNA-C" charge="0.5952"/>
   <Atom name="O4" type="RNA-O" charge="-0.5761"/>
   <Atom name="N3" type="RNA-NA" charge="-0.3549"/>
   <Atom name="H3" type="RNA-H" charge="0.3154"/>
   <Atom name="C2" type="RNA-C" charge="0.4687"/>
   <Atom name="O2" type="RNA-O" charge="-0.5477"/>
   <Atom name="C3'" type="RNA-CT" charge="0.2022"/>
   <Atom name="H3'" type="RNA-H1" charge="0.0615"/>
   <Atom name="C2'" type="RNA-CT" charge="0.067"/>
   <Atom name="H2'" type="RNA-H1" charge="0.0972"/>
   <Atom name="O2'" type="RNA-OH" charge="-0.6139"/>
   <Atom name="HO2'" type="RNA-HO" charge="0.4186"/>
   <Atom name="O3'" type="RNA-OS" charge="-0.5246"/>
   <Bond atomName1="HO5'" atomName2="O5'"/><Bond atomName1="O5'" atomName2="C5'"/><Bond atomName1="C5'" atomName2="H5'"/>
   <Bond atomName1="C5'" atomName2="H5''"/><Bond atomName1="C5'" atomName2="C4'"/><Bond atomName1="C4'" atomName2="H4'"/>
   <Bond atomName1="C4'" atomName2="O4'"/><Bond atomName1="C4'" atomName2="C3'"/><Bond atomName1="O4'" atomName2="C1'"/>
   <Bond atomName1="C1'" atomName2="H1'"/><Bond atomName1="C1'" atomName2="N1"/><Bond atomName1="C1'" atomName2="C2'"/>
   <Bond atomName1="N1" atomName2="C6"/><Bond atomName1="N1" atomName2="C2"/><Bond atomName1="C6" atomName2="H6"/>
   <Bond atomName1="C6" atomName2="C5"/><Bond atomName1="C5" atomName2="H5"/><Bond atomName1="C5" atomName2="C4"/>
   <Bond atomName1="C4" atomName2="O4"/><Bond atomName1="C4" atomName2="N3"/><Bond atomName1="N3" atomName2="H3"/>
   <Bond atomName1="N3" atomName2="C2"/><Bond atomName1="C2" atomName2="O2"/><Bond atomName1="C3'" atomName2="H3'"/>
   <Bond atomName1="C3'" atomName2="C2'"/><Bond atomName1="C3'" atomName2="O3'"/><Bond atomName1="C2'" atomName2="H2'"/>
   <Bond atomName1="C2'" atomName2="O2'"/><Bond atomName1="O2'" atomName2="HO2'"/>
   <ExternalBond atomName="O3'"/>
  </Residue>
  <Residue name="UN">
   <Atom name="HO5'" type="RNA-HO" charge="0.4295"/>
   <Atom name="O5'" type="RNA-OH" charge="-0.6223"/>
   <Atom name="C5'" type="RNA-CI" charge="0.0558"/>
   <Atom name="H5'" type="RNA-H1" charge="0.0679"/>
   <Atom name="H5''" type="RNA-H1" charge="0.0679"/>
   <Atom name="C4'" type="RNA-CT" charge="0.1065"/>
   <Atom name="H4'" type="RNA-H1" charge="0.1174"/>
   <Atom name="O4'" type="RNA-OS" charge="-0.3548"/>
   <Atom name="C1'" type="RNA-CT" charge="0.0674"/>
   <Atom name="H1'" type="RNA-H2" charge="0.1824"/>
   <Atom name="N1" type="RNA-N*" charge="0.0418"/>
   <Atom name="C6" type="RNA-CS" charge="-0.1126"/>
   <Atom name="H6" type="RNA-H4" charge="0.2188"/>
   <Atom name="C5" type="RNA-CS" charge="-0.3635"/>
   <Atom name="H5" type="RNA-HA" charge="0.1811"/>
   <Atom name="C4" type="RNA-C" charge="0.5952"/>
   <Atom name="O4" type="RNA-O" charge="-0.5761"/>
   <Atom name="N3" type="RNA-NA" charge="-0.3549"/>
   <Atom name="H3" type="RNA-H" charge="0.3154"/>
   <Atom name="C2" type="RNA-C" charge="0.4687"/>
   <Atom name="O2" type="RNA-O" charge="-0.5477"/>
   <Atom name="C3'" type="RNA-CT" charge="0.2022"/>
   <Atom name="H3'" type="RNA-H1" charge="0.0615"/>
   <Atom name="C2'" type="RNA-CT" charge="0.067"/>
   <Atom name="H2'" type="RNA-H1" charge="0.0972"/>
   <Atom name="O2'" type="RNA-OH" charge="-0.6139"/>
   <Atom name="HO2'" type="RNA-HO" charge="0.4186"/>
   <Atom name="O3'" type="RNA-OH" charge="-0.6541"/>
   <Atom name="HO3'" type="RNA-HO" charge="0.4376"/>
   <Bond atomName1="HO5'" atomName2="O5'"/><Bond atomName1="O5'" atomName2="C5'"/><Bond atomName1="C5'" atomName2="H5'"/>
   <Bond atomName1="C5'" atomName2="H5''"/><Bond atomName1="C5'" atomName2="C4'"/><Bond atomName1="C4'" atomName2="H4'"/>
   <Bond atomName1="C4'" atomName2="O4'"/><Bond atomName1="C4'" atomName2="C3'"/><Bond atomName1="O4'" atomName2="C1'"/>
   <Bond atomName1="C1'" atomName2="H1'"/><Bond atomName1="C1'" atomName2="N1"/><Bond atomName1="C1'" atomName2="C2'"/>
   <Bond atomName1="N1" atomName2="C6"/><Bond atomName1="N1" atomName2="C2"/><Bond atomName1="C6" atomName2="H6"/>
   <Bond atomName1="C6" atomName2="C5"/><Bond atomName1="C5" atomName2="H5"/><Bond atomName1="C5" atomName2="C4"/>
   <Bond atomName1="C4" atomName2="O4"/><Bond atomName1="C4" atomName2="N3"/><Bond atomName1="N3" atomName2="H3"/>
   <Bond atomName1="N3" atomName2="C2"/><Bond atomName1="C2" atomName2="O2"/><Bond atomName1="C3'" atomName2="H3'"/>
   <Bond atomName1="C3'" atomName2="C2'"/><Bond atomName1="C3'" atomName2="O3'"/><Bond atomName1="C2'" atomName2="H2'"/>
   <Bond atomName1="C2'" atomName2="O2'"/><Bond atomName1="O2'" atomName2="HO2'"/><Bond atomName1="O3'" atomName2="HO3'"/>
  </Residue>
  <Residue name="A-phosphate">
   <Atom name="HOP3" type="RNA-HO" charge="0.3129"/>
   <Atom name="OP3" type="RNA-OH" charge="-0.621"/>
   <Atom name="P" type="RNA-P" charge="1.1662"/>
   <Atom name="OP1" type="RNA-O2" charge="-0.776"/>
   <Atom name="OP2" type="RNA-O2" charge="-0.776"/>
   <Atom name="O5'" type="RNA-OS" charge="-0.4989"/>
   <Atom name="C5'" type="RNA-CI" charge="0.0558"/>
   <Atom name="H5'" type="RNA-H1" charge="0.0679"/>
   <Atom name="H5''" type="RNA-H1" charge="0.0679"/>
   <Atom name="C4'" type="RNA-CT" charge="0.1065"/>
   <Atom name="H4'" type="RNA-H1" charge="0.1174"/>
   <Atom name="O4'" type="RNA-OS" charge="-0.3548"/>
   <Atom name="C1'" type="RNA-CT" charge="0.0394"/>
   <Atom name="H1'" type="RNA-H2" charge="0.2007"/>
   <Atom name="N9" type="RNA-N*" charge="-0.0251"/>
   <Atom name="C8" type="RNA-C5" charge="0.2006"/>
   <Atom name="H8" type="RNA-H5" charge="0.1553"/>
   <Atom name="N7" type="RNA-NB" charge="-0.6073"/>
   <Atom name="C5" type="RNA-CB" charge="0.0515"/>
   <Atom name="C6" type="RNA-CA" charge="0.7009"/>
   <Atom name="N6" type="RNA-N2" charge="-0.9019"/>
   <Atom name="H61" type="RNA-H" charge="0.4115"/>
   <Atom name="H62" type="RNA-H" charge="0.4115"/>
   <Atom name="N1" type="RNA-NC" charge="-0.7615"/>
   <Atom name="C2" type="RNA-CQ" charge="0.5875"/>
   <Atom name="H2" type="RNA-H5" charge="0.0473"/>
   <Atom name="N3" type="RNA-NC" charge="-0.6997"/>
   <Atom name="C4" type="RNA-CB" charge="0.3053"/>
   <Atom name="C3'" type="RNA-CT" charge="0.2022"/>
   <Atom name="H3'" type="RNA-H1" charge="0.0615"/>
   <Atom name="C2'" type="RNA-CT" charge="0.067"/>
   <Atom name="H2'" type="RNA-H1" charge="0.0972"/>
   <Atom name="O2'" type="RNA-OH" charge="-0.6139"/>
   <Atom name="HO2'" type="RNA-HO" charge="0.4186"/>
   <Atom name="O3'" type="RNA-OS" charge="-0.5246"/>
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
   <Bond atomName1="C3'" atomName2="O3'"/><Bond atomName1="C2'" atomName2="H2'"/><Bond atomName1="C2'" atomName2="O2'"/>
   <Bond atomName1="O2'" atomName2="HO2'"/>
   <ExternalBond atomName="O3'"/>
  </Residue>
  <Residue name="A3-phosphate">
   <Atom name="HOP3" type="RNA-HO" charge="0.3129"/>
   <Atom name="OP3" type="RNA-OH" charge="-0.621"/>
   <Atom name="P" type="RNA-P" charge="1.1662"/>
   <Atom name="OP1" type="RNA-O2" charge="-0.776"/>
   <Atom name="OP2" type="RNA-O2" charge="-0.776"/>
   <Atom name="O5'" type="RNA-OS" charge="-0.4989"/>
   <Atom name="C5'" type="RNA-CI" charge="0.0558"/>
   <Atom name="H5'" type="RNA-H1" charge="0.0679"/>
   <Atom name="H5''" type="RNA-H1" charge="0.0679"/>
   <Atom name="C4'" type="RNA-CT" charge="0.1065"/>
   <Atom name="H4'" type="RNA-H1" charge="0.1174"/>
   <Atom name="O4'" type="RNA-OS" charge="-0.3548"/>
   <Atom name="C1'" type="RNA-CT" charge="0.0394"/>
   <Atom name="H1'" type="RNA-H2" charge="0.2007"/>
   <Atom name="N9" type="RNA-N*" charge="-0.0251"/>
   <Atom name="C8" type="RNA-C5" charge="0.2006"/>
   <Atom name="H8" type="RNA-H5" charge="0.1553"/>
   <Atom name="N7" type="RNA-NB" charge="-0.6073"/>
   <Atom name="C5" type="RNA-CB" charge="0.0515"/>
   <Atom name="C6" type="RNA-CA" charge="0.7009"/>
   <Atom name="N6" type="RNA-N2" charge="-0.9019"/>
   <Atom name="H61" type="RNA-H" charge="0.4115"/>
   <Atom name="H62" type="RNA-H" charge="0.4115"/>
   <Atom name="N1" type="RNA-NC" charge="-0.7615"/>
   <Atom name="C2" type="RNA-CQ" charge="0.5875"/>
   <Atom name="H2" type="RNA-H5" charge="0.0473"/>
   <Atom name="N3" type="RNA-NC" charge="-0.6997"/>
   <Atom name="C4" type="RNA-CB" charge="0.3053"/>
   <Atom name="C3'" type="RNA-CT" charge="0.2022"/>
   <Atom name="H3'" type="RNA-H1" charge="0.0615"/>
   <Atom name="C2'" type="RNA-CT" charge="0.067"/>
   <Atom name="H2'" type="RNA-H1" charge="0.0972"/>
   <Atom name="O2'" type="RNA-OH" charge="-0.6139"/>
   <Atom name="HO2'" type="RNA-HO" charge="0.4186"/>
   <Atom name="O3'" type="RNA-OH" charge="-0.6541"/>
   <Atom name="HO3'" type="RNA-HO" charge="0.4376"/>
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
   <Bond atomName1="C3'" atomName2="O3'"/><Bond atomName1="C2'" atomName2="H2'"/><Bond atomName1="C2'" atomName2="O2'"/>
   <Bond atomName1="O2'" atomName2="HO2'"/><Bond atomName1="O3'" atomName2="HO3'"/>
  </Residue>
  <Residue name="C-phosphate">
   <Atom name="HOP3" type="RNA-HO" charge="0.3129"/>
   <Atom name="OP3" type="RNA-OH" charge="-0.621"/>
   <Atom name="P" type="RNA-P" charge="1.1662"/>
   <Atom name="OP1" type="RNA-O2" charge="-0.776"/>
   <Atom name="OP2" type="RNA-O2" charge="-0.776"/>
   <Atom name="O5'" type="RNA-OS" charge="-0.4989"/>
   <Atom name="C5'" type="RNA-CI" charge="0.0558"/>
   <Atom name="H5'" type="RNA-H1" charge="0.0679"/>
   <Atom name="H5''" type="RNA-H1" charge="0.0679"/>
   <Atom name="C4'" type="RNA-CT" charge="0.1065"/>
   <Atom name="H4'" type="RNA-H1" charge="0.1174"/>
   <Atom name="O4'" type="RNA-OS" charge="-0.3548"/>
   <Atom name="C1'" type="RNA-CT" charge="0.0066"/>
   <Atom name="H1'" type="RNA-H2" charge="0.2029"/>
   <Atom name="N1" type="RNA-N*" charge="-0.0484"/>
   <Atom name="C6" type="RNA-C4" charge="0.0053"/>
   <Atom name="H6" type="RNA-H4" charge="0.1958"/>
   <Atom name="C5" type="RNA-C4" charge="-0.5215"/>
   <Atom name="H5" type="RNA-HA" charge="0.1928"/>
   <Atom name="C4" type="RNA-CA" charge="0.8185"/>
   <Atom name="N4" type="RNA-N2" charge="-0.953"/>
   <Atom name="H41" type="RNA-H" charge="0.4234"/>
   <Atom name="H42" type="RNA-H" charge="0.4234"/>
   <Atom name="N3" type="RNA-NC" charge="-0.7584"/>
   <Atom name="C2" type="RNA-C" charge="0.7538"/>
   <Atom name="O2" type="RNA-O" charge="-0.6252"/>
   <Atom name="C3'" type="RNA-CT" charge="0.2022"/>
   <Atom name="H3'" type="RNA-H1" charge="0.0615"/>
   <Atom name="C2'" type="RNA-CT" charge="0.067"/>
   <Atom name="H2'" type="RNA-H1" charge="0.0972"/>
   <Atom name="O2'" type="RNA-OH" charge="-0.6139"/>
   <Atom name="HO2'" type="RNA-HO" charge="0.4186"/>
   <Atom name="O3'" type="RNA-OS" charge="-0.5246"/>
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
   <Bond atomName1="C3'" atomName2="O3'"/><Bond atomName1="C2'" atomName2="H2'"/><Bond atomName1="C2'" atomName2="O2'"/>
   <Bond atomName1="O2'" atomName2="HO2'"/>
   <ExternalBond atomName="O3'"/>
  </Residue>
  <Residue name="C3-phosphate">
   <Atom name="HOP3" type="RNA-HO" charge="0.3129"/>
   <Atom name="OP3" type="RNA-OH" charge="-0.621"/>
   <Atom name="P" type="RNA-P" charge="1.1662"/>
   <Atom name="OP1" type="RNA-O2" charge="-0.776"/>
   <Atom name="OP2" type="RNA-O2" charge="-0.776"/>
   <Atom name="O5'" type="RNA-OS" charge="-0.4989"/>
   <Atom name="C5'" type="RNA-CI" charge="0.0558"/>
   <Atom name="H5'" type="RNA-H1" charge="0.0679"/>
   <Atom name="H5''" type="RNA-H1" charge="0.0679"/>
   <Atom name="C4'" type="RNA-CT" charge="0.1065"/>
   <Atom name="H4'" type="RNA-H1" charge="0.1174"/>
   <Atom name="O4'" type="RNA-OS" charge="-0.3548"/>
   <Atom name="C1'" type="RNA-CT" charge="0.0066"/>
   <Atom name="H1'" type="RNA-H2" charge="0.2029"/>
   <Atom name="N1" type="RNA-N*" charge="-0.0484"/>
   <Atom name="C6" type="RNA-C4" charge="0.0053"/>
   <Atom name="H6" type="RNA-H4" charge="0.1958"/>
   <Atom name="C5" type="RNA-C4" charge="-0.5215"/>
   <Atom name="H5" type="RNA-HA" charge="0.1928"/>
   <Atom name="C4" type="RNA-CA" charge="0.8185"/>
   <Atom name="N4" type="RNA-N2" charge="-0.953"/>
   <Atom name="H41" type="RNA-H" charge="0.4234"/>
   <Atom name="H42" type="RNA-H" charge="0.4234"/>
   <Atom name="N3" type="RNA-NC" charge="-0.7584"/>
   <Atom name="C2" type="RNA-C" charge="0.7538"/>
   <Atom name="O2" type="RNA-O" charge="-0.6252"/>
   <Atom name="C3'" type="RNA-CT" charge="0.2022"/>
   <Atom name="H3'" type="RNA-H1" charge="0.0615"/>
   <Atom name="C2'" type="RNA-CT" charge="0.067"/>
   <Atom name="H2'" type="RNA-H1" charge="0.0972"/>
   <Atom name="O2'" type="RNA-OH" charge="-0.6139"/>
   <Atom name="HO2'" type="RNA-HO" charge="0.4186"/>
   <Atom name="O3'" type="RNA-OH" charge="-0.6541"/>
   <Atom name="HO3'" type="RNA-HO" charge="0.4376"/>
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
   <Bond atomName1="C3'" atomName2="O3'"/><Bond atomName1="C2'" atomName2="H2'"/><Bond atomName1="C2'" atomName2="O2'"/>
   <Bond atomName1="O2'" atomName2="HO2'"/><Bond atomName1="O3'" atomName2="HO3'"/>
  </Residue>
  <Residue name="G-phosphate">
   <Atom name="HOP3" type="RNA-HO" charge="0.3129"/>
   <Atom name="OP3" type="RNA-OH" charge="-0.621"/>
   <Atom name="P" type="RNA-P" charge="1.1662"/>
   <Atom name="OP1" type="RNA-O2" charge="-0.776"/>
   <Atom name="OP2" type="RNA-O2" charge="-0.776"/>
   <Atom name="O5'" type="RNA-OS" charge="-0.4989"/>
   <Atom name="C5'" type="RNA-CI" charge="0.0558"/>
   <Atom name="H5'" type="RNA-H1" charge="0.0679"/>
   <Atom name="H5''" type="RNA-H1" charge="0.0679"/>
   <Atom name="C4'" type="RNA-CT" charge="0.1065"/>
   <Atom name="H4'" type="RNA-H1" charge="0.1174"/>
   <Atom name="O4'" type="RNA-OS" charge="-0.3548"/>
   <Atom name="C1'" type="RNA-CT" charge="0.0191"/>
   <Atom name="H1'" type="RNA-H2" charge="0.2006"/>
   <Atom name="N9" type="RNA-N*" charge="0.0492"/>
   <Atom name="C8" type="RNA-CP" charge="0.1374"/>
   <Atom name="H8" type="RNA-H5" charge="0.164"/>
   <Atom name="N7" type="RNA-NB" charge="-0.5709"/>
   <Atom name="C5" type="RNA-CB" charge="0.1744"/>
   <Atom name="C6" type="RNA-C" charge="0.477"/>
   <Atom name="O6" type="RNA-O" charge="-0.5597"/>
   <Atom name="N1" type="RNA-NA" charge="-0.4787"/>
   <Atom name="H1" type="RNA-H" charge="0.3424"/>
   <Atom name="C2" type="RNA-CA" charge="0.7657"/>
   <Atom name="N2" type="RNA-N2" charge="-0.9672"/>
   <Atom name="H21" type="RNA-H" charge="0.4364"/>
   <Atom name="H22" type="RNA-H" charge="0.4364"/>
   <Atom name="N3" type="RNA-NC" charge="-0.6323"/>
   <Atom name="C4" type="RNA-CB" charge="0.1222"/>
   <Atom name="C3'" type="RNA-CT" charge="0.2022"/>
   <Atom name="H3'" type="RNA-H1" charge="0.0615"/>
   <Atom name="C2'" type="RNA-CT" charge="0.067"/>
   <Atom name="H2'" type="RNA-H1" charge="0.0972"/>
   <Atom name="O2'" type="RNA-OH" charge="-0.6139"/>
   <Atom name="HO2'" type="RNA-HO" charge="0.4186"/>
   <Atom name="O3'" type="RNA-OS" charge="-0.5246"/>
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
   <Bond atomName1="C2'" atomName2="O2'"/><Bond atomName1="O2'" atomName2="HO2'"/>
   <ExternalBond atomName="O3'"/>
  </Residue>
  <Residue name="G3-phosphate">
   <Atom name="HOP3" type="RNA-HO" charge="0.3129"/>
   <Atom name="OP3" type="RNA-OH" charge="-0.621"/>
   <Atom name="P" type="RNA-P" charge="1.1662"/>
   <Atom name="OP1" type="RNA-O2" charge="-0.776"/>
   <Atom name="OP2" type="RNA-O2" charge="-0.776"/>
   <Atom name="O5'" type="RNA-OS" charge="-0.4989"/>
   <Atom name="C5'" type="RNA-CI" charge="0.0558"/>
   <Atom name="H5'" type="RNA-H1" charge="0.0679"/>
   <Atom name="H5''" type="RNA-H1" charge="0.0679"/>
   <Atom name="C4'" type="RNA-CT" charge="0.1065"/>
   <Atom name="H4'" type="RNA-H1" charge="0.1174"/>
   <Atom name="O4'" type="RNA-OS" charge="-0.3548"/>
   <Atom name="C1'" type="RNA-CT" charge="0.0191"/>
   <Atom name="H1'" type="RNA-H2" charge="0.2006"/>
   <Atom name="N9" type="RNA-N*" charge="0.0492"/>
   <Atom name="C8" type="RNA-CP" charge="0.1374"/>
   <Atom name="H8" type="RNA-H5" charge="0.164"/>
   <Atom name="N7" type="RNA-NB" charge="-0.5709"/>
   <Atom name="C5" type="RNA-CB" charge="0.1744"/>
   <Atom name="C6" type="RNA-C" charge="0.477"/>
   <Atom name="O6" type="RNA-O" charge="-0.5597"/>
   <Atom name="N1" type="RNA-NA" charge="-0.4787"/>
   <Atom name="H1" type="RNA-H" charge="0.3424"/>
   <Atom name="C2" type="RNA-CA" charge="0.7657"/>
   <Atom name="N2" type="RNA-N2" charge="-0.9672"/>
   <Atom name="H21" type="RNA-H" charge="0.4364"/>
   <Atom name="H22" type="RNA-H" charge="0.4364"/>
   <Atom name="N3" type="RNA-NC" charge="-0.6323"/>
   <Atom name="C4" type="RNA-CB" charge="0.1222"/>
   <Atom name="C3'" type="RNA-CT" charge="0.2022"/>
   <Atom name="H3'" type="RNA-H1" charge="0.0615"/>
   <Atom name="C2'" type="RNA-CT" charge="0.067"/>
   <Atom name="H2'" type="RNA-H1" charge="0.0972"/>
   <Atom name="O2'" type="RNA-OH" charge="-0.6139"/>
   <Atom name="HO2'" type="RNA-HO" charge="0.4186"/>
   <Atom name="O3'" type="RNA-OH" charge="-0.6541"/>
   <Atom name="HO3'" type="RNA-HO" charge="0.4376"/>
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
   <Bond atomName1="C2'" atomName2="O2'"/><Bond atomName1="O2'" atomName2="HO2'"/><Bond atomName1="O3'" atomName2="HO3'"/>
  </Residue>
  <Residue name="U-phosphate">
   <Atom name="HOP3" type="RNA-HO" charge="0.3129"/>
   <Atom name="OP3" type="RNA-OH" charge="-0.621"/>
   <Atom name="P" type="RNA-P" charge="1.1662"/>
   <Atom name="OP1" type="RNA-O2" charge="-0.776"/>
   <Atom name="OP2" type="RNA-O2" charge="-0.776"/>
   <Atom name="O5'" type="RNA-OS" charge="-0.4989"/>
   <Atom name="C5'" type="RNA-CI" charge="0.0558"/>
   <Atom name="H5'" type="RNA-H1" charge="0.0679"/>
   <Atom name="H5''" type="RNA-H1" charge="0.0679"/>
   <Atom name="C4'" type="RNA-CT" charge="0.1065"/>
   <Atom name="H4'" type="RNA-H1" charge="0.1174"/>
   <Atom name="O4'" type="RNA-OS" charge="-0.3548"/>
   <Atom name="C1'" type="RNA-CT" charge="0.0674"/>
   <Atom name="H1'" type="RNA-H2" charge="0.1824"/>
   <Atom name="N1" type="RNA-N*" charge="0.0418"/>
   <Atom name="C6" type="RNA-CS" charge="-0.1126"/>
   <Atom name="H6" type="RNA-H4" charge="0.2188"/>
   <Atom name="C5" type="RNA-CS" charge="-0.3635"/>
   <Atom name="H5" type="RNA-HA" charge="0.1811"/>
   <Atom name="C4" type="RNA-C" charge="0.5952"/>
   <Atom name="O4" type="RNA-O" charge="-0.5761"/>
   <Atom name="N3" type="RNA-NA" charge="-0.3549"/>
   <Atom name="H3" type="RNA-H" charge="0.3154"/>
   <Atom name="C2" type="RNA-C" charge="0.4687"/>
   <Atom name="O2" type="RNA-O" charge="-0.5477"/>
   <Atom name="C3'" type="RNA-CT" charge="0.2022"/>
   <Atom name="H3'" type="RNA-H1" charge="0.0615"/>
   <Atom name="C2'" type="RNA-CT" charge="0.067"/>
   <Atom name="H2'" type="RNA-H1" charge="0.0972"/>
   <Atom name="O2'" type="RNA-OH" charge="-0.6139"/>
   <Atom name="HO2'" type="RNA-HO" charge="0.4186"/>
   <Atom name="O3'" type="RNA-OS" charge="-0.5246"/>
   <Bond atomName1="HOP3" atomName2="OP3"/><Bond atomName1="OP3" atomName2="P"/><Bond atomName1="P" atomName2="OP1"/>
   <Bond atomName1="P" atomName2="OP2"/><Bond atomName1="P" atomName2="O5'"/><Bond atomName1="O5'" atomName2="C5'"/>
   <Bond atomName1="C5'" atomName2="H5'"/><Bond atomName1="C5'" atomName2="H5''"/><Bond atomName1="C5'" atomName2="C4'"/>
   <Bond atomName1="C4'" atomName2="H4'"/><Bond atomName1="C4'" atomName2="O4'"/><Bond atomName1="C4'" atomName2="C3'"/>
   <Bond atomName1="O4'" atomName2="C1'"/><Bond atomName1="C1'" atomName2="H1'"/><Bond atomName1="C1'" atomName2="N1"/>
   <Bond atomName1="C1'" atomName2="C2'"/><Bond atomName1="N1" atomName2="C6"/><Bond atomName1="N1" atomName2="C2"/>
   <Bond atomName1="C6" atomName2="H6"/><Bond atomName1="C6" atomName2="C5"/><Bond atomName1="C5" atomName2="H5"/>
   <Bond atomName1="C5" atomName2="C4"/><Bond atomName1="C4" atomName2="O4"/><Bond atomName1="C4" atomName2="N3"/>
   <Bond atomName1="N3" atomName2="H3"/><Bond atomName1="N3" atomName2="C2"/><Bond atomName1="C2" atomName2="O2"/>
   <Bond atomName1="C3'" atomName2="H3'"/><Bond atomName1="C3'" atomName2="C2'"/><Bond atomName1="C3'" atomName2="O3'"/>
   <Bond atomName1="C2'" atomName2="H2'"/><Bond atomName1="C2'" atomName2="O2'"/><Bond atomName1="O2'" atomName2="HO2'"/>
   <ExternalBond atomName="O3'"/>
  </Residue>
  <Residue name="U3-phosphate">
   <Atom name="HOP3" type="RNA-HO" charge="0.3129"/>
   <Atom name="OP3" type="RNA-OH" charge="-0.621"/>
   <Atom name="P" type="RNA-P" charge="1.1662"/>
   <Atom name="OP1" type="RNA-O2" charge="-0.776"/>
   <Atom name="OP2" type="RNA-O2" charge="-0.776"/>
   <Atom name="O5'" type="RNA-OS" charge="-0.4989"/>
   <Atom name="C5'" type="RNA-CI" charge="0.0558"/>
   <Atom name="H5'" type="RNA-H1" charge="0.0679"/>
   <Atom name="H5''" type="RNA-H1" charge="0.0679"/>
   <Atom name="C4'" type="RNA-CT" charge="0.1065"/>
   <Atom name="H4'" type="RNA-H1" charge="0.1174"/>
   <Atom name="O4'" type="RNA-OS" charge="-0.3548"/>
   <Atom name="C1'" type="RNA-CT" charge="0.0674"/>
   <Atom name="H1'" type="RNA-H2" charge="0.1824"/>
   <Atom name="N1" type="RNA-N*" charge="0.0418"/>
   <Atom name="C6" type="RNA-CS" charge="-0.1126"/>
   <Atom name="H6" type="RNA-H4" charge="0.2188"/>
   <Atom name="C5" type="RNA-CS" charge="-0.3635"/>
   <Atom name="H5" type="RNA-HA" charge="0.1811"/>
   <Atom name="C4" type="RNA-C" charge="0.5952"/>
   <Atom name="O4" type="RNA-O" charge="-0.5761"/>
   <Atom name="N3" type="RNA-NA" charge="-0.3549"/>
   <Atom name="H3" type="RNA-H" charge="0.3154"/>
   <Atom name="C2" type="RNA-C" charge="0.4687"/>
   <Atom name="O2" type="RNA-O" charge="-0.5477"/>
   <Atom name="C3'" type="RNA-CT" charge="0.2022"/>
   <Atom name="H3'" type="RNA-H1" charge="0.0615"/>
   <Atom name="C2'" type="RNA-CT" charge="0.067"/>
   <Atom name="H2'" type="RNA-H1" charge="0.0972"/>
   <Atom name="O2'" type="RNA-OH" charge="-0.6139"/>
   <Atom name="HO2'" type="RNA-HO" charge="0.4186"/>
   <Atom name="O3'" type="RNA-OH" charge="-0.6541"/>
   <Atom name="HO3'" type="RNA-HO" charge="0.4376"/>
   <Bond atomName1="HOP3" atomName2="OP3"/><Bond atomName1="OP3" atomName2="P"/><Bond atomName1="P" atomName2="OP1"/>
   <Bond atomName1="P" atomName2="OP2"/><Bond atomName1="P" atomName2="O5'"/><Bond atomName1="O5'" atomName2="C5'"/>
   <Bond atomName1="C5'" atomName2="H5'"/><Bond atomName1="C5'" atomName2="H5''"/><Bond atomName1="C5'" atomName2="C4'"/>
   <Bond atomName1="C4'" atomName2="H4'"/><Bond atomName1="C4'" atomName2="O4'"/><Bond atomName1="C4'" atomName2="C3'"/>
   <Bond atomName1="O4'" atomName2="C1'"/><Bond atomName1="C1'" atomName2="H1'"/><Bond atomName1="C1'" atomName2="N1"/>
   <Bond atomName1="C1'" atomName2="C2'"/><Bond atomName1="N1" atomName2="C6"/><Bond atomName1="N1" atomName2="C2"/>
   <Bond atomName1="C6" atomName2="H6"/><Bond atomName1="C6" atomName2="C5"/><Bond atomName1="C5" atomName2="H5"/>
   <Bond atomName1="C5" atomName2="C4"/><Bond atomName1="C4" atomName2="O4"/><Bond atomName1="C4" atomName2="N3"/>
   <Bond atomName1="N3" atomName2="H3"/><Bond atomName1="N3" atomName2="C2"/><Bond atomName1="C2" atomName2="O2"/>
   <Bond atomName1="C3'" atomName2="H3'"/><Bond atomName1="C3'" atomName2="C2'"/><Bond atomName1="C3'" atomName2="O3'"/>
   <Bond atomName1="C2'" atomName2="H2'"/><Bond atomName1="C2'" atomName2="O2'"/><Bond atomName1="O2'" atomName2="HO2'"/>
   <Bond atomName1="O3'" atomName2="HO3'"/>
  </Residue>
 </Residues>
</ForceField>
