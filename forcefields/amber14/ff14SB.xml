<!--
Proteins. Maier, Martinez, Kasavajhala, Wickstrom, Hauser and Simmerling, J. Chem. Theory Comput. 11, 3696 (2015),
on the charges of Cornell et al., J. Am. Chem. Soc. 117, 5179 (1995). Written by tools/make_amber14.py from the
figures of AmberTools 17, as OpenMM tabulates them. Units are nm, rad, Da, kJ/mol and e.
-->
<ForceField>
 <AtomTypes>
  <Type name="protein-C" class="C" element="C" mass="12.01"/>
  <Type name="protein-CA" class="CA" element="C" mass="12.01"/>
  <Type name="protein-CB" class="CB" element="C" mass="12.01"/>
  <Type name="protein-CC" class="CC" element="C" mass="12.01"/>
  <Type name="protein-CN" class="CN" element="C" mass="12.01"/>
  <Type name="protein-CR" class="CR" element="C" mass="12.01"/>
  <Type name="protein-CT" class="CT" element="C" mass="12.01"/>
  <Type name="protein-CV" class="CV" element="C" mass="12.01"/>
  <Type name="protein-CW" class="CW" element="C" mass="12.01"/>
  <Type name="protein-C*" class="C*" element="C" mass="12.01"/>
  <Type name="protein-CX" class="CX" element="C" mass="12.01"/>
  <Type name="protein-H" class="H" element="H" mass="1.008"/>
  <Type name="protein-HC" class="HC" element="H" mass="1.008"/>
  <Type name="protein-H1" class="H1" element="H" mass="1.008"/>
  <Type name="protein-HA" class="HA" element="H" mass="1.008"/>
  <Type name="protein-H4" class="H4" element="H" mass="1.008"/>
  <Type name="protein-H5" class="H5" element="H" mass="1.008"/>
  <Type name="protein-HO" class="HO" element="H" mass="1.008"/>
  <Type name="protein-HS" class="HS" element="H" mass="1.008"/>
  <Type name="protein-HP" class="HP" element="H" mass="1.008"/>
  <Type name="protein-N" class="N" element="N" mass="14.01"/>
  <Type name="protein-NA" class="NA" element="N" mass="14.01"/>
  <Type name="protein-NB" class="NB" element="N" mass="14.01"/>
  <Type name="protein-N2" class="N2" element="N" mass="14.01"/>
  <Type name="protein-N3" class="N3" element="N" mass="14.01"/>
  <Type name="protein-O" class="O" element="O" mass="16.0"/>
  <Type name="protein-O2" class="O2" element="O" mass="16.0"/>
  <Type name="protein-OH" class="OH" element="O" mass="16.0"/>
  <Type name="protein-S" class="S" element="S" mass="32.06"/>
  <Type name="protein-SH" class="SH" element="S" mass="32.06"/>
  <Type name="protein-CO" class="CO" element="C" mass="12.01"/>
  <Type name="protein-2C" class="2C" element="C" mass="12.01"/>
  <Type name="protein-3C" class="3C" element="C" mass="12.01"/>
  <Type name="protein-C8" class="C8" element="C" mass="12.01"/>
 </AtomTypes>
 <NonbondedForce coulomb14scale="0.8333333333333334" lj14scale="0.5">
  <UseAttributeFromResidue name="charge"/>
  <Atom type="protein-C" epsilon="0.359824" sigma="0.33996695084235"/>
  <Atom type="protein-CA" epsilon="0.359824" sigma="0.33996695084235"/>
  <Atom type="protein-CB" epsilon="0.359824" sigma="0.33996695084235"/>
  <Atom type="protein-CC" epsilon="0.359824" sigma="0.33996695084235"/>
  <Atom type="protein-CN" epsilon="0.359824" sigma="0.33996695084235"/>
  <Atom type="protein-CR" epsilon="0.359824" sigma="0.33996695084235"/>
  <Atom type="protein-CT" epsilon="0.4577296" sigma="0.33996695084235"/>
  <Atom type="protein-CV" epsilon="0.359824" sigma="0.33996695084235"/>
  <Atom type="protein-CW" epsilon="0.359824" sigma="0.33996695084235"/>
  <Atom type="protein-C*" epsilon="0.359824" sigma="0.33996695084235"/>
  <Atom type="protein-CX" epsilon="0.4577296" sigma="0.33996695084235"/>
  <Atom type="protein-H" epsilon="0.0656888" sigma="0.10690784617684"/>
  <Atom type="protein-HC" epsilon="0.0656888" sigma="0.26495327877494"/>
  <Atom type="protein-H1" epsilon="0.0656888" sigma="0.24713530441213"/>
  <Atom type="protein-HA" epsilon="0.06276" sigma="0.25996424595335"/>
  <Atom type="protein-H4" epsilon="0.06276" sigma="0.25105525877195"/>
  <Atom type="protein-H5" epsilon="0.06276" sigma="0.24214627159054"/>
  <Atom type="protein-HO" epsilon="0" sigma="1"/>
  <Atom type="protein-HS" epsilon="0.0656888" sigma="0.10690784617684"/>
  <Atom type="protein-HP" epsilon="0.0656888" sigma="0.19599771799087"/>
  <Atom type="protein-N" epsilon="0.71128" sigma="0.3249998523776"/>
  <Atom type="protein-NA" epsilon="0.71128" sigma="0.3249998523776"/>
  <Atom type="protein-NB" epsilon="0.71128" sigma="0.3249998523776"/>
  <Atom type="protein-N2" epsilon="0.71128" sigma="0.3249998523776"/>
  <Atom type="protein-N3" epsilon="0.71128" sigma="0.3249998523776"/>
  <Atom type="protein-O" epsilon="0.87864" sigma="0.29599219011495"/>
  <Atom type="protein-O2" epsilon="0.87864" sigma="0.29599219011495"/>
  <Atom type="protein-OH" epsilon="0.8803136" sigma="0.3066473387839"/>
  <Atom type="protein-S" epsilon="1.046" sigma="0.35635948725614"/>
  <Atom type="protein-SH" epsilon="1.046" sigma="0.35635948725614"/>
  <Atom type="protein-CO" epsilon="0.359824" sigma="0.33996695084235"/>
  <Atom type="protein-2C" epsilon="0.4577296" sigma="0.33996695084235"/>
  <Atom type="protein-3C" epsilon="0.4577296" sigma="0.33996695084235"/>
  <Atom type="protein-C8" epsilon="0.4577296" sigma="0.33996695084235"/>
 </NonbondedForce>
 <HarmonicBondForce>
  <Bond type1="protein-C" type2="protein-C" k="259408" length="0.1525"/>
  <Bond type1="protein-C" type2="protein-CA" k="392459.2" length="0.1409"/>
  <Bond type1="protein-C" type2="protein-CB" k="374049.6" length="0.1419"/>
  <Bond type1="protein-C" type2="protein-CT" k="265265.6" length="0.1522"/>
  <Bond type1="protein-C" type2="protein-CX" k="265265.6" length="0.1522"/>
  <Bond type1="protein-C" type2="protein-N" k="410032" length="0.1335"/>
  <Bond type1="protein-C" type2="protein-NA" k="349782.4" length="0.1388"/>
  <Bond type1="protein-C" type2="protein-O" k="476976" length="0.1229"/>
  <Bond type1="protein-C" type2="protein-O2" k="548940.8" length="0.125"/>
  <Bond type1="protein-C" type2="protein-OH" k="376560" length="0.1364"/>
  <Bond type1="protein-C" type2="protein-H4" k="307105.6" length="0.108"/>
  <Bond type1="protein-C" type2="protein-H5" k="307105.6" length="0.108"/>
  <Bond type1="protein-CA" type2="protein-CA" k="392459.2" length="0.14"/>
  <Bond type1="protein-CA" type2="protein-CB" k="392459.2" length="0.1404"/>
  <Bond type1="protein-CA" type2="protein-CN" k="392459.2" length="0.14"/>
  <Bond type1="protein-CA" type2="protein-CT" k="265265.6" length="0.151"/>
  <Bond type1="protein-CA" type2="protein-HA" k="307105.6" length="0.108"/>
  <Bond type1="protein-CA" type2="protein-H4" k="307105.6" length="0.108"/>
  <Bond type1="protein-CA" type2="protein-N2" k="402500.8" length="0.134"/>
  <Bond type1="protein-CA" type2="protein-NA" k="357313.6" length="0.1381"/>
  <Bond type1="protein-CA" type2="protein-OH" k="376560" length="0.1364"/>
  <Bond type1="protein-CB" type2="protein-CB" k="435136" length="0.137"/>
  <Bond type1="protein-CB" type2="protein-NB" k="346435.2" length="0.1391"/>
  <Bond type1="protein-CT" type2="protein-CT" k="259408" length="0.1526"/>
  <Bond type1="protein-CX" type2="protein-CT" k="259408" length="0.1526"/>
  <Bond type1="protein-CT" type2="protein-HC" k="284512" length="0.109"/>
  <Bond type1="protein-CT" type2="protein-H1" k="284512" length="0.109"/>
  <Bond type1="protein-CX" type2="protein-H1" k="284512" length="0.109"/>
  <Bond type1="protein-CT" type2="protein-HP" k="284512" length="0.109"/>
  <Bond type1="protein-CX" type2="protein-HP" k="284512" length="0.109"/>
  <Bond type1="protein-CT" type2="protein-N2" k="282001.6" length="0.1463"/>
  <Bond type1="protein-CT" type2="protein-OH" k="267776" length="0.141"/>
  <Bond type1="protein-C*" type2="protein-HC" k="307105.6" length="0.108"/>
  <Bond type1="protein-C*" type2="protein-CB" k="324678.4" length="0.1459"/>
  <Bond type1="protein-C*" type2="protein-CT" k="265265.6" length="0.1495"/>
  <Bond type1="protein-C*" type2="protein-CW" k="456892.8" length="0.1352"/>
  <Bond type1="protein-CB" type2="protein-CN" k="374049.6" length="0.1419"/>
  <Bond type1="protein-CC" type2="protein-CT" k="265265.6" length="0.1504"/>
  <Bond type1="protein-CC" type2="protein-CV" k="428441.6" length="0.1375"/>
  <Bond type1="protein-CC" type2="protein-CW" k="433462.4" length="0.1371"/>
  <Bond type1="protein-CC" type2="protein-NA" k="353129.6" length="0.1385"/>
  <Bond type1="protein-CC" type2="protein-NB" k="343088" length="0.1394"/>
  <Bond type1="protein-CN" type2="protein-NA" k="358150.4" length="0.138"/>
  <Bond type1="protein-CR" type2="protein-H5" k="307105.6" length="0.108"/>
  <Bond type1="protein-CR" type2="protein-NA" k="399153.6" length="0.1343"/>
  <Bond type1="protein-CR" type2="protein-NB" k="408358.4" length="0.1335"/>
  <Bond type1="protein-CT" type2="protein-N" k="282001.6" length="0.1449"/>
  <Bond type1="protein-CX" type2="protein-N" k="282001.6" length="0.1449"/>
  <Bond type1="protein-CT" type2="protein-N3" k="307105.6" length="0.1471"/>
  <Bond type1="protein-CX" type2="protein-N3" k="307105.6" length="0.1471"/>
  <Bond type1="protein-CT" type2="protein-S" k="189953.6" length="0.181"/>
  <Bond type1="protein-CT" type2="protein-SH" k="198321.6" length="0.181"/>
  <Bond type1="protein-CV" type2="protein-H4" k="307105.6" length="0.108"/>
  <Bond type1="protein-CV" type2="protein-NB" k="343088" length="0.1394"/>
  <Bond type1="protein-CW" type2="protein-H4" k="307105.6" length="0.108"/>
  <Bond type1="protein-CW" type2="protein-NA" k="357313.6" length="0.1381"/>
  <Bond type1="protein-H" type2="protein-N2" k="363171.2" length="0.101"/>
  <Bond type1="protein-H" type2="protein-NA" k="363171.2" length="0.101"/>
  <Bond type1="protein-H" type2="protein-N" k="363171.2" length="0.101"/>
  <Bond type1="protein-H" type2="protein-N3" k="363171.2" length="0.101"/>
  <Bond type1="protein-HO" type2="protein-OH" k="462750.4" length="0.096"/>
  <Bond type1="protein-HS" type2="protein-SH" k="229283.2" length="0.1336"/>
  <Bond type1="protein-S" type2="protein-S" k="138908.8" length="0.2038"/>
  <Bond type1="protein-C" type2="protein-2C" k="265265.6" length="0.1522"/>
  <Bond type1="protein-C*" type2="protein-2C" k="265265.6" length="0.1495"/>
  <Bond type1="protein-C8" type2="protein-C8" k="259408" length="0.1526"/>
  <Bond type1="protein-C8" type2="protein-CX" k="259408" length="0.1526"/>
  <Bond type1="protein-C8" type2="protein-H1" k="284512" length="0.109"/>
  <Bond type1="protein-C8" type2="protein-HC" k="284512" length="0.109"/>
  <Bond type1="protein-C8" type2="protein-HP" k="284512" length="0.109"/>
  <Bond type1="protein-C8" type2="protein-N2" k="282001.6" length="0.1463"/>
  <Bond type1="protein-C8" type2="protein-N3" k="307105.6" length="0.1471"/>
  <Bond type1="protein-CA" type2="protein-2C" k="265265.6" length="0.151"/>
  <Bond type1="protein-CC" type2="protein-2C" k="265265.6" length="0.1504"/>
  <Bond type1="protein-CO" type2="protein-O2" k="548940.8" length="0.125"/>
  <Bond type1="protein-CO" type2="protein-2C" k="265265.6" length="0.1522"/>
  <Bond type1="protein-CT" type2="protein-2C" k="259408" length="0.1526"/>
  <Bond type1="protein-CT" type2="protein-3C" k="259408" length="0.1526"/>
  <Bond type1="protein-CX" type2="protein-2C" k="259408" length="0.1526"/>
  <Bond type1="protein-CX" type2="protein-3C" k="259408" length="0.1526"/>
  <Bond type1="protein-H1" type2="protein-2C" k="284512" length="0.109"/>
  <Bond type1="protein-H1" type2="protein-3C" k="284512" length="0.109"/>
  <Bond type1="protein-HC" type2="protein-2C" k="284512" length="0.109"/>
  <Bond type1="protein-HC" type2="protein-3C" k="284512" length="0.109"/>
  <Bond type1="protein-OH" type2="protein-2C" k="267776" length="0.141"/>
  <Bond type1="protein-OH" type2="protein-3C" k="267776" length="0.141"/>
  <Bond type1="protein-S" type2="protein-2C" k="189953.6" length="0.181"/>
  <Bond type1="protein-SH" type2="protein-2C" k="198321.6" length="0.181"/>
  <Bond type1="protein-2C" type2="protein-2C" k="259408" length="0.1526"/>
  <Bond type1="protein-2C" type2="protein-3C" k="259408" length="0.1526"/>
 </HarmonicBondForce>
 <HarmonicAngleForce>
  <Angle type1="protein-C" type2="protein-C" type3="protein-O" angle="2.0943951023932" k="669.44"/>
  <Angle type1="protein-C" type2="protein-C" type3="protein-OH" angle="2.0943951023932" k="669.44"/>
  <Angle type1="protein-CA" type2="protein-C" type3="protein-CA" angle="2.0943951023932" k="527.184"/>
  <Angle type1="protein-CA" type2="protein-C" type3="protein-OH" angle="2.0943951023932" k="585.76"/>
  <Angle type1="protein-CB" type2="protein-C" type3="protein-NA" angle="1.9425514574697" k="585.76"/>
  <Angle type1="protein-CB" type2="protein-C" type3="protein-O" angle="2.2479840765687" k="669.44"/>
  <Angle type1="protein-CT" type2="protein-C" type3="protein-O" angle="2.1013764194012" k="669.44"/>
  <Angle type1="protein-CX" type2="protein-C" type3="protein-O" angle="2.1013764194012" k="669.44"/>
  <Angle type1="protein-CT" type2="protein-C" type3="protein-O2" angle="2.0420352248334" k="585.76"/>
  <Angle type1="protein-CX" type2="protein-C" type3="protein-O2" angle="2.0420352248334" k="585.76"/>
  <Angle type1="protein-CT" type2="protein-C" type3="protein-N" angle="2.0350539078254" k="585.76"/>
  <Angle type1="protein-CX" type2="protein-C" type3="protein-N" angle="2.0350539078254" k="585.76"/>
  <Angle type1="protein-CT" type2="protein-C" type3="protein-CT" angle="2.0420352248334" k="527.184"/>
  <Angle type1="protein-CT" type2="protein-C" type3="protein-OH" angle="1.9198621771938" k="669.44"/>
  <Angle type1="protein-CX" type2="protein-C" type3="protein-OH" angle="1.9198621771938" k="669.44"/>
  <Angle type1="protein-NA" type2="protein-C" type3="protein-O" angle="2.1048670779052" k="669.44"/>
  <Angle type1="protein-N" type2="protein-C" type3="protein-O" angle="2.145009650701" k="669.44"/>
  <Angle type1="protein-O" type2="protein-C" type3="protein-O" angle="2.1991148575129" k="669.44"/>
  <Angle type1="protein-O" type2="protein-C" type3="protein-OH" angle="2.0943951023932" k="669.44"/>
  <Angle type1="protein-O2" type2="protein-C" type3="protein-O2" angle="2.1991148575129" k="669.44"/>
  <Angle type1="protein-H4" type2="protein-C" type3="protein-C" angle="2.0943951023932" k="418.4"/>
  <Angle type1="protein-H4" type2="protein-C" type3="protein-CT" angle="2.0071286397935" k="418.4"/>
  <Angle type1="protein-H4" type2="protein-C" type3="protein-O" angle="2.0943951023932" k="418.4"/>
  <Angle type1="protein-H4" type2="protein-C" type3="protein-OH" angle="2.0943951023932" k="418.4"/>
  <Angle type1="protein-H5" type2="protein-C" type3="protein-N" angle="2.0943951023932" k="418.4"/>
  <Angle type1="protein-H5" type2="protein-C" type3="protein-O" angle="2.0769418098733" k="418.4"/>
  <Angle type1="protein-H5" type2="protein-C" type3="protein-OH" angle="1.8675022996339" k="418.4"/>
  <Angle type1="protein-C" type2="protein-CA" type3="protein-CA" angle="2.0943951023932" k="527.184"/>
  <Angle type1="protein-C" type2="protein-CA" type3="protein-HA" angle="2.0943951023932" k="418.4"/>
  <Angle type1="protein-CA" type2="protein-CA" type3="protein-CA" angle="2.0943951023932" k="527.184"/>
  <Angle type1="protein-CA" type2="protein-CA" type3="protein-CB" angle="2.0943951023932" k="527.184"/>
  <Angle type1="protein-CA" type2="protein-CA" type3="protein-CT" angle="2.0943951023932" k="585.76"/>
  <Angle type1="protein-CA" type2="protein-CA" type3="protein-HA" angle="2.0943951023932" k="418.4"/>
  <Angle type1="protein-CA" type2="protein-CA" type3="protein-H4" angle="2.0943951023932" k="418.4"/>
  <Angle type1="protein-CA" type2="protein-CA" type3="protein-OH" angle="2.0943951023932" k="585.76"/>
  <Angle type1="protein-CA" type2="protein-CA" type3="protein-CN" angle="2.0943951023932" k="527.184"/>
  <Angle type1="protein-CB" type2="protein-CA" type3="protein-HA" angle="2.0943951023932" k="418.4"/>
  <Angle type1="protein-CB" type2="protein-CA" type3="protein-H4" angle="2.0943951023932" k="418.4"/>
  <Angle type1="protein-CB" type2="protein-CA" type3="protein-N2" angle="2.155481626213" k="585.76"/>
  <Angle type1="protein-CN" type2="protein-CA" type3="protein-HA" angle="2.0943951023932" k="418.4"/>
  <Angle type1="protein-N2" type2="protein-CA" type3="protein-NA" angle="2.0245819323134" k="585.76"/>
  <Angle type1="protein-N2" type2="protein-CA" type3="protein-N2" angle="2.0943951023932" k="585.76"/>
  <Angle type1="protein-C" type2="protein-CB" type3="protein-CB" angle="2.0804324683772" k="527.184"/>
  <Angle type1="protein-C" type2="protein-CB" type3="protein-NB" angle="2.2689280275926" k="585.76"/>
  <Angle type1="protein-CA" type2="protein-CB" type3="protein-CB" angle="2.0472712125893" k="527.184"/>
  <Angle type1="protein-CA" type2="protein-CB" type3="protein-NB" angle="2.3108159296405" k="585.76"/>
  <Angle type1="protein-CB" type2="protein-CB" type3="protein-NB" angle="1.9268434942017" k="585.76"/>
  <Angle type1="protein-C*" type2="protein-CB" type3="protein-CA" angle="2.3544491609404" k="527.184"/>
  <Angle type1="protein-C*" type2="protein-CB" type3="protein-CN" angle="1.8989182261698" k="527.184"/>
  <Angle type1="protein-CA" type2="protein-CB" type3="protein-CN" angle="2.0280725908174" k="527.184"/>
  <Angle type1="protein-H1" type2="protein-CT" type3="protein-H1" angle="1.9111355309338" k="292.88"/>
  <Angle type1="protein-H1" type2="protein-CX" type3="protein-H1" angle="1.9111355309338" k="292.88"/>
  <Angle type1="protein-H1" type2="protein-CT" type3="protein-OH" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-H1" type2="protein-CT" type3="protein-N" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-H1" type2="protein-CX" type3="protein-N" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-H1" type2="protein-CT" type3="protein-S" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-H1" type2="protein-CT" type3="protein-SH" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-H1" type2="protein-CT" type3="protein-N2" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-HP" type2="protein-CT" type3="protein-HP" angle="1.9111355309338" k="292.88"/>
  <Angle type1="protein-HP" type2="protein-CX" type3="protein-HP" angle="1.9111355309338" k="292.88"/>
  <Angle type1="protein-HP" type2="protein-CT" type3="protein-N3" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-HP" type2="protein-CX" type3="protein-N3" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-HC" type2="protein-CT" type3="protein-HC" angle="1.9111355309338" k="292.88"/>
  <Angle type1="protein-C" type2="protein-CT" type3="protein-H1" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-C" type2="protein-CX" type3="protein-H1" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-C" type2="protein-CT" type3="protein-HP" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-C" type2="protein-CX" type3="protein-HP" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-C" type2="protein-CT" type3="protein-HC" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-C" type2="protein-CT" type3="protein-N" angle="1.9216075064458" k="527.184"/>
  <Angle type1="protein-C" type2="protein-CX" type3="protein-N" angle="1.9216075064458" k="527.184"/>
  <Angle type1="protein-C" type2="protein-CT" type3="protein-N3" angle="1.9408061282177" k="669.44"/>
  <Angle type1="protein-C" type2="protein-CX" type3="protein-N3" angle="1.9408061282177" k="669.44"/>
  <Angle type1="protein-C" type2="protein-CT" type3="protein-CT" angle="1.9390607989657" k="527.184"/>
  <Angle type1="protein-C" type2="protein-CT" type3="protein-CX" angle="1.9390607989657" k="527.184"/>
  <Angle type1="protein-C" type2="protein-CX" type3="protein-CT" angle="1.9390607989657" k="527.184"/>
  <Angle type1="protein-CA" type2="protein-CT" type3="protein-HC" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-CC" type2="protein-CT" type3="protein-CT" angle="1.9739673840056" k="527.184"/>
  <Angle type1="protein-CC" type2="protein-CT" type3="protein-CX" angle="1.9739673840056" k="527.184"/>
  <Angle type1="protein-CC" type2="protein-CT" type3="protein-HC" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-CT" type2="protein-CT" type3="protein-CT" angle="1.9111355309338" k="334.72"/>
  <Angle type1="protein-CT" type2="protein-CT" type3="protein-CX" angle="1.9111355309338" k="334.72"/>
  <Angle type1="protein-CT" type2="protein-CT" type3="protein-HC" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-CX" type2="protein-CT" type3="protein-HC" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-CT" type2="protein-CT" type3="protein-H1" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-CT" type2="protein-CX" type3="protein-H1" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-CX" type2="protein-CT" type3="protein-H1" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-CT" type2="protein-CT" type3="protein-HP" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-CT" type2="protein-CX" type3="protein-HP" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-CT" type2="protein-CT" type3="protein-OH" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-CX" type2="protein-CT" type3="protein-OH" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-CT" type2="protein-CT" type3="protein-S" angle="2.0018926520375" k="418.4"/>
  <Angle type1="protein-CX" type2="protein-CT" type3="protein-S" angle="2.0018926520375" k="418.4"/>
  <Angle type1="protein-CT" type2="protein-CT" type3="protein-SH" angle="1.8954275676658" k="418.4"/>
  <Angle type1="protein-CX" type2="protein-CT" type3="protein-SH" angle="1.8954275676658" k="418.4"/>
  <Angle type1="protein-CT" type2="protein-CT" type3="protein-CA" angle="1.9896753472735" k="527.184"/>
  <Angle type1="protein-CX" type2="protein-CT" type3="protein-CA" angle="1.9896753472735" k="527.184"/>
  <Angle type1="protein-CT" type2="protein-CT" type3="protein-N2" angle="1.9408061282177" k="669.44"/>
  <Angle type1="protein-CT" type2="protein-CT" type3="protein-N" angle="1.9146261894378" k="669.44"/>
  <Angle type1="protein-CT" type2="protein-CX" type3="protein-N" angle="1.9146261894378" k="669.44"/>
  <Angle type1="protein-CT" type2="protein-CT" type3="protein-N3" angle="1.9408061282177" k="669.44"/>
  <Angle type1="protein-CT" type2="protein-CX" type3="protein-N3" angle="1.9408061282177" k="669.44"/>
  <Angle type1="protein-C*" type2="protein-CT" type3="protein-CT" angle="2.0176006153054" k="527.184"/>
  <Angle type1="protein-C*" type2="protein-CT" type3="protein-CX" angle="2.0176006153054" k="527.184"/>
  <Angle type1="protein-C*" type2="protein-CT" type3="protein-HC" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-CT" type2="protein-CC" type3="protein-NA" angle="2.0943951023932" k="585.76"/>
  <Angle type1="protein-CT" type2="protein-CC" type3="protein-CV" angle="2.0943951023932" k="585.76"/>
  <Angle type1="protein-CT" type2="protein-CC" type3="protein-NB" angle="2.0943951023932" k="585.76"/>
  <Angle type1="protein-CV" type2="protein-CC" type3="protein-NA" angle="2.0943951023932" k="585.76"/>
  <Angle type1="protein-CW" type2="protein-CC" type3="protein-NA" angle="2.0943951023932" k="585.76"/>
  <Angle type1="protein-CW" type2="protein-CC" type3="protein-NB" angle="2.0943951023932" k="585.76"/>
  <Angle type1="protein-CT" type2="protein-CC" type3="protein-CW" angle="2.0943951023932" k="585.76"/>
  <Angle type1="protein-H5" type2="protein-CR" type3="protein-NA" angle="2.0943951023932" k="418.4"/>
  <Angle type1="protein-H5" type2="protein-CR" type3="protein-NB" angle="2.0943951023932" k="418.4"/>
  <Angle type1="protein-NA" type2="protein-CR" type3="protein-NA" angle="2.0943951023932" k="585.76"/>
  <Angle type1="protein-NA" type2="protein-CR" type3="protein-NB" angle="2.0943951023932" k="585.76"/>
  <Angle type1="protein-CC" type2="protein-CV" type3="protein-H4" angle="2.0943951023932" k="418.4"/>
  <Angle type1="protein-CC" type2="protein-CV" type3="protein-NB" angle="2.0943951023932" k="585.76"/>
  <Angle type1="protein-H4" type2="protein-CV" type3="protein-NB" angle="2.0943951023932" k="418.4"/>
  <Angle type1="protein-CC" type2="protein-CW" type3="protein-H4" angle="2.0943951023932" k="418.4"/>
  <Angle type1="protein-CC" type2="protein-CW" type3="protein-NA" angle="2.0943951023932" k="585.76"/>
  <Angle type1="protein-C*" type2="protein-CW" type3="protein-H4" angle="2.0943951023932" k="418.4"/>
  <Angle type1="protein-C*" type2="protein-CW" type3="protein-NA" angle="1.8971728969178" k="585.76"/>
  <Angle type1="protein-H4" type2="protein-CW" type3="protein-NA" angle="2.0943951023932" k="418.4"/>
  <Angle type1="protein-CB" type2="protein-C*" type3="protein-CT" angle="2.2444934180647" k="585.76"/>
  <Angle type1="protein-CB" type2="protein-C*" type3="protein-CW" angle="1.857030324122" k="527.184"/>
  <Angle type1="protein-CT" type2="protein-C*" type3="protein-CW" angle="2.1816615649929" k="585.76"/>
  <Angle type1="protein-CA" type2="protein-CN" type3="protein-CB" angle="2.141518992197" k="527.184"/>
  <Angle type1="protein-CA" type2="protein-CN" type3="protein-NA" angle="2.3177972466485" k="585.76"/>
  <Angle type1="protein-CB" type2="protein-CN" type3="protein-NA" angle="1.8221237390821" k="585.76"/>
  <Angle type1="protein-C" type2="protein-N" type3="protein-CT" angle="2.1275563581811" k="418.4"/>
  <Angle type1="protein-C" type2="protein-N" type3="protein-CX" angle="2.1275563581811" k="418.4"/>
  <Angle type1="protein-C" type2="protein-N" type3="protein-H" angle="2.0943951023932" k="418.4"/>
  <Angle type1="protein-CT" type2="protein-N" type3="protein-H" angle="2.0601866490541" k="418.4"/>
  <Angle type1="protein-CX" type2="protein-N" type3="protein-H" angle="2.0601866490541" k="418.4"/>
  <Angle type1="protein-CT" type2="protein-N" type3="protein-CT" angle="2.0594885173533" k="418.4"/>
  <Angle type1="protein-CT" type2="protein-N" type3="protein-CX" angle="2.0594885173533" k="418.4"/>
  <Angle type1="protein-H" type2="protein-N" type3="protein-H" angle="2.0943951023932" k="292.88"/>
  <Angle type1="protein-CA" type2="protein-N2" type3="protein-H" angle="2.0943951023932" k="418.4"/>
  <Angle type1="protein-CA" type2="protein-N2" type3="protein-CT" angle="2.150245638457" k="418.4"/>
  <Angle type1="protein-CT" type2="protein-N2" type3="protein-H" angle="2.0664698343613" k="418.4"/>
  <Angle type1="protein-H" type2="protein-N2" type3="protein-H" angle="2.0943951023932" k="292.88"/>
  <Angle type1="protein-CT" type2="protein-N3" type3="protein-H" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-CX" type2="protein-N3" type3="protein-H" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-CT" type2="protein-N3" type3="protein-CT" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-CT" type2="protein-N3" type3="protein-CX" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-H" type2="protein-N3" type3="protein-H" angle="1.9111355309338" k="292.88"/>
  <Angle type1="protein-C" type2="protein-NA" type3="protein-C" angle="2.2060961745208" k="585.76"/>
  <Angle type1="protein-C" type2="protein-NA" type3="protein-CA" angle="2.1851522234969" k="585.76"/>
  <Angle type1="protein-C" type2="protein-NA" type3="protein-H" angle="2.0385445663294" k="418.4"/>
  <Angle type1="protein-CA" type2="protein-NA" type3="protein-H" angle="2.0594885173533" k="418.4"/>
  <Angle type1="protein-CC" type2="protein-NA" type3="protein-CR" angle="2.0943951023932" k="585.76"/>
  <Angle type1="protein-CC" type2="protein-NA" type3="protein-H" angle="2.0943951023932" k="418.4"/>
  <Angle type1="protein-CR" type2="protein-NA" type3="protein-CW" angle="2.0943951023932" k="585.76"/>
  <Angle type1="protein-CR" type2="protein-NA" type3="protein-H" angle="2.0943951023932" k="418.4"/>
  <Angle type1="protein-CW" type2="protein-NA" type3="protein-H" angle="2.0943951023932" k="418.4"/>
  <Angle type1="protein-CN" type2="protein-NA" type3="protein-CW" angle="1.9477874452257" k="585.76"/>
  <Angle type1="protein-CN" type2="protein-NA" type3="protein-H" angle="2.148500309205" k="418.4"/>
  <Angle type1="protein-CC" type2="protein-NB" type3="protein-CR" angle="2.0420352248334" k="585.76"/>
  <Angle type1="protein-CR" type2="protein-NB" type3="protein-CV" angle="2.0420352248334" k="585.76"/>
  <Angle type1="protein-C" type2="protein-OH" type3="protein-HO" angle="1.9722220547536" k="418.4"/>
  <Angle type1="protein-CA" type2="protein-OH" type3="protein-HO" angle="1.9722220547536" k="418.4"/>
  <Angle type1="protein-CT" type2="protein-OH" type3="protein-HO" angle="1.8936822384138" k="460.24"/>
  <Angle type1="protein-CT" type2="protein-S" type3="protein-CT" angle="1.7261306302224" k="518.816"/>
  <Angle type1="protein-CT" type2="protein-S" type3="protein-S" angle="1.8099064343181" k="569.024"/>
  <Angle type1="protein-CT" type2="protein-SH" type3="protein-HS" angle="1.6755160819146" k="359.824"/>
  <Angle type1="protein-HS" type2="protein-SH" type3="protein-HS" angle="1.6069246423112" k="292.88"/>
  <Angle type1="protein-N" type2="protein-C" type3="protein-2C" angle="2.0350539078254" k="585.76"/>
  <Angle type1="protein-O" type2="protein-C" type3="protein-2C" angle="2.1013764194012" k="669.44"/>
  <Angle type1="protein-OH" type2="protein-C" type3="protein-2C" angle="1.9198621771938" k="669.44"/>
  <Angle type1="protein-CB" type2="protein-C*" type3="protein-2C" angle="2.2444934180647" k="585.76"/>
  <Angle type1="protein-CW" type2="protein-C*" type3="protein-2C" angle="2.1816615649929" k="585.76"/>
  <Angle type1="protein-C8" type2="protein-C8" type3="protein-C8" angle="1.9111355309338" k="334.72"/>
  <Angle type1="protein-C8" type2="protein-C8" type3="protein-CX" angle="1.9111355309338" k="334.72"/>
  <Angle type1="protein-C8" type2="protein-C8" type3="protein-H1" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-C8" type2="protein-C8" type3="protein-HC" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-C8" type2="protein-C8" type3="protein-HP" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-C8" type2="protein-C8" type3="protein-N2" angle="1.9408061282177" k="669.44"/>
  <Angle type1="protein-C8" type2="protein-C8" type3="protein-N3" angle="1.9408061282177" k="669.44"/>
  <Angle type1="protein-CX" type2="protein-C8" type3="protein-HC" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-H1" type2="protein-C8" type3="protein-H1" angle="1.9111355309338" k="292.88"/>
  <Angle type1="protein-H1" type2="protein-C8" type3="protein-N2" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-HC" type2="protein-C8" type3="protein-HC" angle="1.9111355309338" k="292.88"/>
  <Angle type1="protein-HP" type2="protein-C8" type3="protein-HP" angle="1.9111355309338" k="292.88"/>
  <Angle type1="protein-HP" type2="protein-C8" type3="protein-N3" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-CA" type2="protein-CA" type3="protein-2C" angle="2.0943951023932" k="585.76"/>
  <Angle type1="protein-CV" type2="protein-CC" type3="protein-2C" angle="2.0943951023932" k="585.76"/>
  <Angle type1="protein-CW" type2="protein-CC" type3="protein-2C" angle="2.0943951023932" k="585.76"/>
  <Angle type1="protein-NA" type2="protein-CC" type3="protein-2C" angle="2.0943951023932" k="585.76"/>
  <Angle type1="protein-NB" type2="protein-CC" type3="protein-2C" angle="2.0943951023932" k="585.76"/>
  <Angle type1="protein-O2" type2="protein-CO" type3="protein-O2" angle="2.1991148575129" k="669.44"/>
  <Angle type1="protein-O2" type2="protein-CO" type3="protein-2C" angle="2.0420352248334" k="585.76"/>
  <Angle type1="protein-HC" type2="protein-CT" type3="protein-2C" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-HC" type2="protein-CT" type3="protein-3C" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-C" type2="protein-CX" type3="protein-C8" angle="1.9390607989657" k="527.184"/>
  <Angle type1="protein-C" type2="protein-CX" type3="protein-2C" angle="1.9390607989657" k="527.184"/>
  <Angle type1="protein-C" type2="protein-CX" type3="protein-3C" angle="1.9390607989657" k="527.184"/>
  <Angle type1="protein-C8" type2="protein-CX" type3="protein-H1" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-C8" type2="protein-CX" type3="protein-N" angle="1.9146261894378" k="669.44"/>
  <Angle type1="protein-C8" type2="protein-CX" type3="protein-N3" angle="1.9408061282177" k="669.44"/>
  <Angle type1="protein-H1" type2="protein-CX" type3="protein-2C" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-H1" type2="protein-CX" type3="protein-3C" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-HP" type2="protein-CX" type3="protein-C8" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-HP" type2="protein-CX" type3="protein-2C" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-HP" type2="protein-CX" type3="protein-3C" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-N" type2="protein-CX" type3="protein-2C" angle="1.9146261894378" k="669.44"/>
  <Angle type1="protein-N" type2="protein-CX" type3="protein-3C" angle="1.9146261894378" k="669.44"/>
  <Angle type1="protein-N3" type2="protein-CX" type3="protein-2C" angle="1.9408061282177" k="669.44"/>
  <Angle type1="protein-N3" type2="protein-CX" type3="protein-3C" angle="1.9408061282177" k="669.44"/>
  <Angle type1="protein-C8" type2="protein-N2" type3="protein-CA" angle="2.150245638457" k="418.4"/>
  <Angle type1="protein-C8" type2="protein-N2" type3="protein-H" angle="2.0664698343613" k="418.4"/>
  <Angle type1="protein-C8" type2="protein-N3" type3="protein-H" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-HO" type2="protein-OH" type3="protein-2C" angle="1.8936822384138" k="460.24"/>
  <Angle type1="protein-HO" type2="protein-OH" type3="protein-3C" angle="1.8936822384138" k="460.24"/>
  <Angle type1="protein-CT" type2="protein-S" type3="protein-2C" angle="1.7261306302224" k="518.816"/>
  <Angle type1="protein-2C" type2="protein-S" type3="protein-S" angle="1.8099064343181" k="569.024"/>
  <Angle type1="protein-HS" type2="protein-SH" type3="protein-2C" angle="1.6755160819146" k="359.824"/>
  <Angle type1="protein-C" type2="protein-2C" type3="protein-CX" angle="1.9390607989657" k="527.184"/>
  <Angle type1="protein-C" type2="protein-2C" type3="protein-HC" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-C" type2="protein-2C" type3="protein-2C" angle="1.9390607989657" k="527.184"/>
  <Angle type1="protein-C*" type2="protein-2C" type3="protein-CX" angle="2.0176006153054" k="527.184"/>
  <Angle type1="protein-C*" type2="protein-2C" type3="protein-HC" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-CA" type2="protein-2C" type3="protein-CX" angle="1.9896753472735" k="527.184"/>
  <Angle type1="protein-CA" type2="protein-2C" type3="protein-HC" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-CC" type2="protein-2C" type3="protein-CX" angle="1.9739673840056" k="527.184"/>
  <Angle type1="protein-CC" type2="protein-2C" type3="protein-HC" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-CO" type2="protein-2C" type3="protein-CX" angle="1.9390607989657" k="527.184"/>
  <Angle type1="protein-CO" type2="protein-2C" type3="protein-HC" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-CO" type2="protein-2C" type3="protein-2C" angle="1.9390607989657" k="527.184"/>
  <Angle type1="protein-CT" type2="protein-2C" type3="protein-HC" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-CT" type2="protein-2C" type3="protein-3C" angle="1.9111355309338" k="334.72"/>
  <Angle type1="protein-CX" type2="protein-2C" type3="protein-H1" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-CX" type2="protein-2C" type3="protein-HC" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-CX" type2="protein-2C" type3="protein-OH" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-CX" type2="protein-2C" type3="protein-S" angle="2.0018926520375" k="418.4"/>
  <Angle type1="protein-CX" type2="protein-2C" type3="protein-SH" angle="1.8954275676658" k="418.4"/>
  <Angle type1="protein-CX" type2="protein-2C" type3="protein-2C" angle="1.9111355309338" k="334.72"/>
  <Angle type1="protein-CX" type2="protein-2C" type3="protein-3C" angle="1.9111355309338" k="334.72"/>
  <Angle type1="protein-H1" type2="protein-2C" type3="protein-H1" angle="1.9111355309338" k="292.88"/>
  <Angle type1="protein-H1" type2="protein-2C" type3="protein-OH" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-H1" type2="protein-2C" type3="protein-S" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-H1" type2="protein-2C" type3="protein-SH" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-H1" type2="protein-2C" type3="protein-2C" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-HC" type2="protein-2C" type3="protein-HC" angle="1.9111355309338" k="292.88"/>
  <Angle type1="protein-HC" type2="protein-2C" type3="protein-2C" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-HC" type2="protein-2C" type3="protein-3C" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-S" type2="protein-2C" type3="protein-2C" angle="2.0018926520375" k="418.4"/>
  <Angle type1="protein-CT" type2="protein-3C" type3="protein-CT" angle="1.9111355309338" k="334.72"/>
  <Angle type1="protein-CT" type2="protein-3C" type3="protein-CX" angle="1.9111355309338" k="334.72"/>
  <Angle type1="protein-CT" type2="protein-3C" type3="protein-H1" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-CT" type2="protein-3C" type3="protein-HC" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-CT" type2="protein-3C" type3="protein-OH" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-CT" type2="protein-3C" type3="protein-2C" angle="1.9111355309338" k="334.72"/>
  <Angle type1="protein-CX" type2="protein-3C" type3="protein-H1" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-CX" type2="protein-3C" type3="protein-HC" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-CX" type2="protein-3C" type3="protein-OH" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-CX" type2="protein-3C" type3="protein-2C" angle="1.9111355309338" k="334.72"/>
  <Angle type1="protein-H1" type2="protein-3C" type3="protein-OH" angle="1.9111355309338" k="418.4"/>
  <Angle type1="protein-HC" type2="protein-3C" type3="protein-2C" angle="1.9111355309338" k="418.4"/>
 </HarmonicAngleForce>
 <PeriodicTorsionForce ordering="amber">
  <Proper type1="" type2="protein-C" type3="protein-C" type4="" k1="15.167" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="protein-C" type3="protein-CA" type4="" k1="15.167" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="protein-C" type3="protein-CB" type4="" k1="12.552" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="protein-C" type3="protein-CT" type4="" k1="0" periodicity1="2" phase1="0"/>
  <Proper type1="" type2="protein-C" type3="protein-CX" type4="" k1="0" periodicity1="2" phase1="0"/>
  <Proper type1="" type2="protein-C" type3="protein-N" type4="" k1="10.46" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="protein-C" type3="protein-NA" type4="" k1="5.6484" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="protein-C" type3="protein-O" type4="" k1="11.7152" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="protein-C" type3="protein-OH" type4="" k1="9.6232" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="protein-CA" type3="protein-CA" type4="" k1="15.167" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="protein-CA" type3="protein-CB" type4="" k1="14.644" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="protein-CA" type3="protein-CN" type4="" k1="15.167" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="protein-CA" type3="protein-CT" type4="" k1="0" periodicity1="2" phase1="0"/>
  <Proper type1="" type2="protein-CA" type3="protein-N2" type4="" k1="10.0416" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="protein-CA" type3="protein-NA" type4="" k1="6.276" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="protein-CA" type3="protein-OH" type4="" k1="3.7656" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="protein-CB" type3="protein-CB" type4="" k1="22.8028" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="protein-CB" type3="protein-CN" type4="" k1="12.552" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="protein-CB" type3="protein-NB" type4="" k1="10.6692" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="protein-CC" type3="protein-CT" type4="" k1="0" periodicity1="2" phase1="0"/>
  <Proper type1="" type2="protein-CC" type3="protein-CV" type4="" k1="21.5476" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="protein-CC" type3="protein-CW" type4="" k1="22.489" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="protein-CC" type3="protein-NA" type4="" k1="5.8576" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="protein-CC" type3="protein-NB" type4="" k1="10.0416" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="protein-CN" type3="protein-NA" type4="" k1="6.3806" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="protein-CT" type3="protein-CT" type4="" k1="0.65084444444444" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="protein-CT" type3="protein-CX" type4="" k1="0.65084444444444" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="protein-CT" type3="protein-N" type4="" k1="0" periodicity1="2" phase1="0"/>
  <Proper type1="" type2="protein-CX" type3="protein-N" type4="" k1="0" periodicity1="2" phase1="0"/>
  <Proper type1="" type2="protein-CT" type3="protein-N2" type4="" k1="0" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="protein-CT" type3="protein-N3" type4="" k1="0.65084444444444" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="protein-CX" type3="protein-N3" type4="" k1="0.65084444444444" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="protein-CT" type3="protein-OH" type4="" k1="0.69733333333333" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="protein-CT" type3="protein-S" type4="" k1="1.3946666666667" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="protein-CT" type3="protein-SH" type4="" k1="1.046" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="protein-C*" type3="protein-CB" type4="" k1="7.0082" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="protein-C*" type3="protein-CT" type4="" k1="0" periodicity1="2" phase1="0"/>
  <Proper type1="" type2="protein-C*" type3="protein-CW" type4="" k1="27.3006" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="protein-CR" type3="protein-NA" type4="" k1="9.7278" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="protein-CR" type3="protein-NB" type4="" k1="20.92" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="protein-CV" type3="protein-NB" type4="" k1="10.0416" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="" type2="protein-CW" type3="protein-NA" type4="" k1="6.276" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="protein-C" type2="protein-N" type3="protein-CX" type4="protein-C" k1="0" periodicity1="4" phase1="0" k2="1.75728" periodicity2="3" phase2="0" k3="1.12968" periodicity3="2" phase3="0" k4="0" periodicity4="1" phase4="0"/>
  <Proper type1="protein-N" type2="protein-CX" type3="protein-C" type4="protein-N" k1="0" periodicity1="4" phase1="0" k2="2.3012" periodicity2="3" phase2="3.1415926535898" k3="6.61072" periodicity3="2" phase3="3.1415926535898" k4="1.8828" periodicity4="1" phase4="3.1415926535898"/>
  <Proper type1="protein-CT" type2="protein-CT" type3="protein-N" type4="protein-C" k1="0" periodicity1="4" phase1="0" k2="1.6736" periodicity2="3" phase2="0" k3="8.368" periodicity3="2" phase3="0" k4="8.368" periodicity4="1" phase4="0"/>
  <Proper type1="protein-CT" type2="protein-CX" type3="protein-N" type4="protein-C" k1="0" periodicity1="4" phase1="0" k2="3.3472" periodicity2="3" phase2="0" k3="7.5312" periodicity3="2" phase3="0" k4="8.368" periodicity4="1" phase4="0"/>
  <Proper type1="protein-CT" type2="protein-CT" type3="protein-C" type4="protein-N" k1="0" periodicity1="4" phase1="0" k2="1.6736" periodicity2="3" phase2="0" k3="0.8368" periodicity3="2" phase3="0" k4="0.8368" periodicity4="1" phase4="0"/>
  <Proper type1="protein-CT" type2="protein-CX" type3="protein-C" type4="protein-N" k1="0" periodicity1="4" phase1="0" k2="1.6736" periodicity2="3" phase2="0" k3="0.8368" periodicity3="2" phase3="0" k4="0.8368" periodicity4="1" phase4="0"/>
  <Proper type1="protein-CX" type2="protein-CT" type3="protein-C" type4="protein-N" k1="0" periodicity1="4" phase1="0" k2="1.6736" periodicity2="3" phase2="0" k3="0.8368" periodicity3="2" phase3="0" k4="0.8368" periodicity4="1" phase4="0"/>
  <Proper type1="protein-H" type2="protein-N" type3="protein-C" type4="protein-O" k1="10.46" periodicity1="2" phase1="3.1415926535898" k2="8.368" periodicity2="1" phase2="0"/>
  <Proper type1="protein-CT" type2="protein-S" type3="protein-S" type4="protein-CT" k1="14.644" periodicity1="2" phase1="0" k2="2.5104" periodicity2="3" phase2="0"/>
  <Proper type1="protein-H1" type2="protein-CT" type3="protein-C" type4="protein-O" k1="3.3472" periodicity1="1" phase1="0" k2="0" periodicity2="2" phase2="0" k3="0.33472" periodicity3="3" phase3="3.1415926535898"/>
  <Proper type1="protein-H1" type2="protein-CX" type3="protein-C" type4="protein-O" k1="3.3472" periodicity1="1" phase1="0" k2="0" periodicity2="2" phase2="0" k3="0.33472" periodicity3="3" phase3="3.1415926535898"/>
  <Proper type1="protein-HC" type2="protein-CT" type3="protein-C" type4="protein-O" k1="3.3472" periodicity1="1" phase1="0" k2="0" periodicity2="2" phase2="0" k3="0.33472" periodicity3="3" phase3="3.1415926535898"/>
  <Proper type1="protein-HC" type2="protein-CT" type3="protein-CT" type4="protein-HC" k1="0.6276" periodicity1="3" phase1="0"/>
  <Proper type1="protein-HC" type2="protein-CT" type3="protein-CT" type4="protein-CT" k1="0.66944" periodicity1="3" phase1="0"/>
  <Proper type1="protein-HC" type2="protein-CT" type3="protein-CT" type4="protein-CX" k1="0.66944" periodicity1="3" phase1="0"/>
  <Proper type1="protein-HO" type2="protein-OH" type3="protein-CT" type4="protein-CT" k1="0.66944" periodicity1="3" phase1="0" k2="1.046" periodicity2="1" phase2="0"/>
  <Proper type1="protein-HO" type2="protein-OH" type3="protein-CT" type4="protein-CX" k1="0.66944" periodicity1="3" phase1="0" k2="1.046" periodicity2="1" phase2="0"/>
  <Proper type1="protein-HO" type2="protein-OH" type3="protein-C" type4="protein-O" k1="9.6232" periodicity1="2" phase1="3.1415926535898" k2="7.9496" periodicity2="1" phase2="0"/>
  <Proper type1="protein-CT" type2="protein-CT" type3="protein-CT" type4="protein-CT" k1="0.75312" periodicity1="3" phase1="0" k2="1.046" periodicity2="2" phase2="3.1415926535898" k3="0.8368" periodicity3="1" phase3="3.1415926535898"/>
  <Proper type1="protein-CX" type2="protein-CT" type3="protein-CT" type4="protein-CT" k1="0.75312" periodicity1="3" phase1="0" k2="1.046" periodicity2="2" phase2="3.1415926535898" k3="0.8368" periodicity3="1" phase3="3.1415926535898"/>
  <Proper type1="protein-OH" type2="protein-CT" type3="protein-CT" type4="protein-OH" k1="0.602496" periodicity1="3" phase1="0" k2="4.9162" periodicity2="2" phase2="0"/>
  <Proper type1="protein-H1" type2="protein-CT" type3="protein-CT" type4="protein-OH" k1="0" periodicity1="3" phase1="0" k2="1.046" periodicity2="1" phase2="0"/>
  <Proper type1="protein-H1" type2="protein-CX" type3="protein-CT" type4="protein-OH" k1="0" periodicity1="3" phase1="0" k2="1.046" periodicity2="1" phase2="0"/>
  <Proper type1="protein-HC" type2="protein-CT" type3="protein-CT" type4="protein-OH" k1="0" periodicity1="3" phase1="0" k2="1.046" periodicity2="1" phase2="0"/>
  <Proper type1="protein-N" type2="protein-CT" type3="protein-CT" type4="protein-OH" k1="0" periodicity1="1" phase1="0" k2="6.23416" periodicity2="2" phase2="0" k3="0.652704" periodicity3="3" phase3="0" k4="0" periodicity4="4" phase4="0"/>
  <Proper type1="protein-C8" type2="protein-CX" type3="protein-N" type4="protein-C" k1="0" periodicity1="4" phase1="0" k2="3.3472" periodicity2="3" phase2="0" k3="7.5312" periodicity3="2" phase3="0" k4="8.368" periodicity4="1" phase4="0"/>
  <Proper type1="protein-2C" type2="protein-CX" type3="protein-N" type4="protein-C" k1="0" periodicity1="4" phase1="0" k2="3.3472" periodicity2="3" phase2="0" k3="7.5312" periodicity3="2" phase3="0" k4="8.368" periodicity4="1" phase4="0"/>
  <Proper type1="protein-3C" type2="protein-CX" type3="protein-N" type4="protein-C" k1="0" periodicity1="4" phase1="0" k2="3.3472" periodicity2="3" phase2="0" k3="7.5312" periodicity3="2" phase3="0" k4="8.368" periodicity4="1" phase4="0"/>
  <Proper type1="protein-N" type2="protein-C" type3="protein-CX" type4="protein-C8" k1="0" periodicity1="4" phase1="0" k2="1.6736" periodicity2="3" phase2="0" k3="0.8368" periodicity3="2" phase3="0" k4="0.8368" periodicity4="1" phase4="0"/>
  <Proper type1="protein-N" type2="protein-C" type3="protein-CX" type4="protein-2C" k1="0" periodicity1="4" phase1="0" k2="1.6736" periodicity2="3" phase2="0" k3="0.8368" periodicity3="2" phase3="0" k4="0.8368" periodicity4="1" phase4="0"/>
  <Proper type1="protein-N" type2="protein-C" type3="protein-CX" type4="protein-3C" k1="0" periodicity1="4" phase1="0" k2="1.6736" periodicity2="3" phase2="0" k3="0.8368" periodicity3="2" phase3="0" k4="0.8368" periodicity4="1" phase4="0"/>
  <Proper type1="protein-N" type2="protein-C" type3="protein-2C" type4="protein-HC" k1="0" periodicity1="2" phase1="0"/>
  <Proper type1="protein-O" type2="protein-C" type3="protein-2C" type4="protein-HC" k1="0.33472" periodicity1="3" phase1="3.1415926535898" k2="0" periodicity2="2" phase2="0" k3="3.3472" periodicity3="1" phase3="0"/>
  <Proper type1="protein-OH" type2="protein-C" type3="protein-2C" type4="protein-HC" k1="0" periodicity1="2" phase1="0"/>
  <Proper type1="protein-CB" type2="protein-C*" type3="protein-2C" type4="protein-HC" k1="0" periodicity1="2" phase1="0"/>
  <Proper type1="protein-CW" type2="protein-C*" type3="protein-2C" type4="protein-HC" k1="0" periodicity1="2" phase1="0"/>
  <Proper type1="" type2="protein-C8" type3="protein-C8" type4="" k1="0.65084444444444" periodicity1="3" phase1="0"/>
  <Proper type1="protein-C8" type2="protein-C8" type3="protein-C8" type4="protein-HC" k1="0.66944" periodicity1="3" phase1="0"/>
  <Proper type1="protein-CX" type2="protein-C8" type3="protein-C8" type4="protein-HC" k1="0.66944" periodicity1="3" phase1="0"/>
  <Proper type1="protein-HC" type2="protein-C8" type3="protein-C8" type4="protein-HC" k1="0.6276" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="protein-C8" type3="protein-CX" type4="" k1="0.65084444444444" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="protein-C8" type3="protein-N2" type4="" k1="0" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="protein-C8" type3="protein-N3" type4="" k1="0.65084444444444" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="protein-CA" type3="protein-2C" type4="" k1="0" periodicity1="2" phase1="0"/>
  <Proper type1="protein-2C" type2="protein-CC" type3="protein-CV" type4="protein-H4" k1="21.5476" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="protein-2C" type2="protein-CC" type3="protein-CV" type4="protein-NB" k1="21.5476" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="protein-2C" type2="protein-CC" type3="protein-CW" type4="protein-H4" k1="22.489" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="protein-2C" type2="protein-CC" type3="protein-CW" type4="protein-NA" k1="22.489" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="protein-2C" type2="protein-CC" type3="protein-NA" type4="protein-CR" k1="5.8576" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="protein-2C" type2="protein-CC" type3="protein-NA" type4="protein-H" k1="5.8576" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="protein-2C" type2="protein-CC" type3="protein-NB" type4="protein-CR" k1="10.0416" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="protein-CV" type2="protein-CC" type3="protein-2C" type4="protein-HC" k1="0" periodicity1="2" phase1="0"/>
  <Proper type1="protein-CW" type2="protein-CC" type3="protein-2C" type4="protein-HC" k1="0" periodicity1="2" phase1="0"/>
  <Proper type1="protein-NA" type2="protein-CC" type3="protein-2C" type4="protein-HC" k1="0" periodicity1="2" phase1="0"/>
  <Proper type1="protein-NB" type2="protein-CC" type3="protein-2C" type4="protein-HC" k1="0" periodicity1="2" phase1="0"/>
  <Proper type1="protein-O2" type2="protein-CO" type3="protein-2C" type4="protein-HC" k1="0" periodicity1="2" phase1="0"/>
  <Proper type1="protein-H1" type2="protein-CT" type3="protein-S" type4="protein-2C" k1="1.3946666666667" periodicity1="3" phase1="0"/>
  <Proper type1="protein-HC" type2="protein-CT" type3="protein-2C" type4="protein-HC" k1="0.6276" periodicity1="3" phase1="0"/>
  <Proper type1="protein-HC" type2="protein-CT" type3="protein-2C" type4="protein-3C" k1="0.66944" periodicity1="3" phase1="0"/>
  <Proper type1="protein-HC" type2="protein-CT" type3="protein-3C" type4="protein-CT" k1="0.66944" periodicity1="3" phase1="0"/>
  <Proper type1="protein-HC" type2="protein-CT" type3="protein-3C" type4="protein-CX" k1="0.66944" periodicity1="3" phase1="0"/>
  <Proper type1="protein-HC" type2="protein-CT" type3="protein-3C" type4="protein-H1" k1="0.65084444444444" periodicity1="3" phase1="0"/>
  <Proper type1="protein-HC" type2="protein-CT" type3="protein-3C" type4="protein-HC" k1="0.6276" periodicity1="3" phase1="0"/>
  <Proper type1="protein-HC" type2="protein-CT" type3="protein-3C" type4="protein-OH" k1="0" periodicity1="3" phase1="0" k2="1.046" periodicity2="1" phase2="0"/>
  <Proper type1="protein-HC" type2="protein-CT" type3="protein-3C" type4="protein-2C" k1="0.66944" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="protein-CX" type3="protein-2C" type4="" k1="0.65084444444444" periodicity1="3" phase1="0"/>
  <Proper type1="protein-H1" type2="protein-CX" type3="protein-2C" type4="protein-OH" k1="0" periodicity1="3" phase1="0" k2="1.046" periodicity2="1" phase2="0"/>
  <Proper type1="" type2="protein-CX" type3="protein-3C" type4="" k1="0.65084444444444" periodicity1="3" phase1="0"/>
  <Proper type1="protein-H1" type2="protein-CX" type3="protein-3C" type4="protein-OH" k1="0" periodicity1="3" phase1="0" k2="1.046" periodicity2="1" phase2="0"/>
  <Proper type1="protein-HO" type2="protein-OH" type3="protein-2C" type4="protein-H1" k1="0.69733333333333" periodicity1="3" phase1="0"/>
  <Proper type1="protein-HO" type2="protein-OH" type3="protein-3C" type4="protein-H1" k1="0.69733333333333" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="protein-S" type3="protein-2C" type4="" k1="1.3946666666667" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="protein-SH" type3="protein-2C" type4="" k1="1.046" periodicity1="3" phase1="0"/>
  <Proper type1="" type2="protein-2C" type3="protein-2C" type4="" k1="0.65084444444444" periodicity1="3" phase1="0"/>
  <Proper type1="protein-CX" type2="protein-2C" type3="protein-2C" type4="protein-HC" k1="0.66944" periodicity1="3" phase1="0"/>
  <Proper type1="protein-HC" type2="protein-2C" type3="protein-2C" type4="protein-HC" k1="0.6276" periodicity1="3" phase1="0"/>
  <Proper type1="protein-CT" type2="protein-2C" type3="protein-3C" type4="protein-HC" k1="0.66944" periodicity1="3" phase1="0"/>
  <Proper type1="protein-CX" type2="protein-2C" type3="protein-3C" type4="protein-HC" k1="0.66944" periodicity1="3" phase1="0"/>
  <Proper type1="protein-HC" type2="protein-2C" type3="protein-3C" type4="protein-CT" k1="0.66944" periodicity1="3" phase1="0"/>
  <Proper type1="protein-HC" type2="protein-2C" type3="protein-3C" type4="protein-CX" k1="0.66944" periodicity1="3" phase1="0"/>
  <Proper type1="protein-HC" type2="protein-2C" type3="protein-3C" type4="protein-HC" k1="0.6276" periodicity1="3" phase1="0"/>
  <Proper type1="protein-C" type2="protein-CX" type3="protein-C8" type4="protein-C8" k1="0.65084444444444" periodicity1="3" phase1="0"/>
  <Proper type1="protein-N" type2="protein-CX" type3="protein-C8" type4="protein-C8" k1="0.65084444444444" periodicity1="3" phase1="0"/>
  <Proper type1="protein-N3" type2="protein-CX" type3="protein-C8" type4="protein-C8" k1="0.65084444444444" periodicity1="3" phase1="0"/>
  <Proper type1="protein-CX" type2="protein-C8" type3="protein-C8" type4="protein-C8" k1="0.75312" periodicity1="3" phase1="0" k2="1.046" periodicity2="2" phase2="3.1415926535898" k3="0.8368" periodicity3="1" phase3="3.1415926535898"/>
  <Proper type1="protein-C8" type2="protein-C8" type3="protein-C8" type4="protein-N2" k1="0.65084444444444" periodicity1="3" phase1="0"/>
  <Proper type1="protein-C8" type2="protein-C8" type3="protein-N2" type4="protein-CA" k1="0" periodicity1="3" phase1="0" k2="0" periodicity2="1" phase2="0"/>
  <Proper type1="protein-C8" type2="protein-C8" type3="protein-C8" type4="protein-C8" k1="0.75312" periodicity1="3" phase1="0" k2="1.046" periodicity2="2" phase2="3.1415926535898" k3="0.8368" periodicity3="1" phase3="3.1415926535898"/>
  <Proper type1="protein-C8" type2="protein-C8" type3="protein-C8" type4="protein-N3" k1="0.65084444444444" periodicity1="3" phase1="0"/>
  <Proper type1="protein-C8" type2="protein-N2" type3="protein-CA" type4="protein-N2" k1="0" periodicity1="4" phase1="0" k2="10.0416" periodicity2="2" phase2="3.1415926535898"/>
  <Proper type1="protein-H" type2="protein-N2" type3="protein-CA" type4="protein-N2" k1="0" periodicity1="4" phase1="0" k2="10.0416" periodicity2="2" phase2="3.1415926535898"/>
  <Proper type1="protein-C8" type2="protein-C8" type3="protein-N3" type4="protein-H" k1="0.65084444444444" periodicity1="3" phase1="0"/>
  <Proper type1="protein-C" type2="protein-CX" type3="protein-2C" type4="protein-SH" k1="0.3138" periodicity1="4" phase1="0" k2="1.050184" periodicity2="3" phase2="0" k3="1.410008" periodicity3="2" phase3="3.1415926535898" k4="1.125496" periodicity4="1" phase4="3.1415926535898"/>
  <Proper type1="protein-N" type2="protein-CX" type3="protein-2C" type4="protein-SH" k1="0.138072" periodicity1="4" phase1="0" k2="1.050184" periodicity2="3" phase2="0" k3="2.033424" periodicity3="2" phase3="3.1415926535898" k4="0.644336" periodicity4="1" phase4="0"/>
  <Proper type1="protein-N3" type2="protein-CX" type3="protein-2C" type4="protein-SH" k1="0.138072" periodicity1="4" phase1="0" k2="1.050184" periodicity2="3" phase2="0" k3="2.033424" periodicity3="2" phase3="3.1415926535898" k4="0.644336" periodicity4="1" phase4="0"/>
  <Proper type1="protein-CX" type2="protein-2C" type3="protein-SH" type4="protein-HS" k1="0.12552" periodicity1="4" phase1="0" k2="1.054368" periodicity2="3" phase2="0" k3="2.560608" periodicity3="2" phase3="0" k4="0.384928" periodicity4="1" phase4="0"/>
  <Proper type1="protein-C" type2="protein-CX" type3="protein-2C" type4="protein-CO" k1="0.644336" periodicity1="4" phase1="0" k2="0.242672" periodicity2="3" phase2="0" k3="1.920456" periodicity3="2" phase3="3.1415926535898" k4="1.774016" periodicity4="1" phase4="0"/>
  <Proper type1="protein-N" type2="protein-CX" type3="protein-2C" type4="protein-CO" k1="0.372376" periodicity1="4" phase1="0" k2="0.242672" periodicity2="3" phase2="0" k3="2.707048" periodicity3="2" phase3="3.1415926535898" k4="9.012336" periodicity4="1" phase4="3.1415926535898"/>
  <Proper type1="protein-N3" type2="protein-CX" type3="protein-2C" type4="protein-CO" k1="0.372376" periodicity1="4" phase1="0" k2="0.242672" periodicity2="3" phase2="0" k3="2.707048" periodicity3="2" phase3="3.1415926535898" k4="9.012336" periodicity4="1" phase4="3.1415926535898"/>
  <Proper type1="protein-CX" type2="protein-2C" type3="protein-CO" type4="protein-O2" k1="0.129704" periodicity1="4" phase1="3.1415926535898" k2="0" periodicity2="3" phase2="0" k3="3.217496" periodicity3="2" phase3="3.1415926535898" k4="0" periodicity4="1" phase4="0"/>
  <Proper type1="protein-C" type2="protein-CX" type3="protein-2C" type4="protein-C" k1="0.447688" periodicity1="4" phase1="0" k2="0.138072" periodicity2="3" phase2="0" k3="1.267752" periodicity3="2" phase3="3.1415926535898" k4="4.376464" periodicity4="1" phase4="0"/>
  <Proper type1="protein-N" type2="protein-CX" type3="protein-2C" type4="protein-C" k1="0.246856" periodicity1="4" phase1="0" k2="0.138072" periodicity2="3" phase2="0" k3="1.242648" periodicity3="2" phase3="3.1415926535898" k4="2.878592" periodicity4="1" phase4="3.1415926535898"/>
  <Proper type1="protein-N3" type2="protein-CX" type3="protein-2C" type4="protein-C" k1="0.246856" periodicity1="4" phase1="0" k2="0.138072" periodicity2="3" phase2="0" k3="1.242648" periodicity3="2" phase3="3.1415926535898" k4="2.878592" periodicity4="1" phase4="3.1415926535898"/>
  <Proper type1="protein-CX" type2="protein-2C" type3="protein-C" type4="protein-O" k1="0" periodicity1="1" phase1="0"/>
  <Proper type1="protein-CX" type2="protein-2C" type3="protein-C" type4="protein-OH" k1="0.832616" periodicity1="4" phase1="3.1415926535898" k2="0.033472" periodicity2="3" phase2="0" k3="2.4058" periodicity3="2" phase3="3.1415926535898" k4="5.016616" periodicity4="1" phase4="3.1415926535898"/>
  <Proper type1="protein-2C" type2="protein-C" type3="protein-OH" type4="protein-HO" k1="0.472792" periodicity1="4" phase1="0" k2="2.004136" periodicity2="3" phase2="0" k3="11.321904" periodicity3="2" phase3="3.1415926535898" k4="1.874432" periodicity4="1" phase4="3.1415926535898"/>
  <Proper type1="protein-CX" type2="protein-2C" type3="protein-C" type4="protein-N" k1="0.033472" periodicity1="4" phase1="0" k2="1.259384" periodicity2="3" phase2="3.1415926535898" k3="2.02924" periodicity3="2" phase3="3.1415926535898" k4="3.464352" periodicity4="1" phase4="3.1415926535898"/>
  <Proper type1="protein-C" type2="protein-CX" type3="protein-CT" type4="protein-CC" k1="0.1046" periodicity1="4" phase1="0" k2="0.916296" periodicity2="3" phase2="0" k3="1.020896" periodicity3="2" phase3="3.1415926535898" k4="0.598312" periodicity4="1" phase4="3.1415926535898"/>
  <Proper type1="protein-N" type2="protein-CX" type3="protein-CT" type4="protein-CC" k1="0.372376" periodicity1="4" phase1="0" k2="0.916296" periodicity2="3" phase2="0" k3="0.924664" periodicity3="2" phase3="3.1415926535898" k4="1.280304" periodicity4="1" phase4="3.1415926535898"/>
  <Proper type1="protein-N3" type2="protein-CX" type3="protein-CT" type4="protein-CC" k1="0.372376" periodicity1="4" phase1="0" k2="0.916296" periodicity2="3" phase2="0" k3="0.924664" periodicity3="2" phase3="3.1415926535898" k4="1.280304" periodicity4="1" phase4="3.1415926535898"/>
  <Proper type1="protein-CX" type2="protein-CT" type3="protein-CC" type4="protein-NA" k1="0.154808" periodicity1="4" phase1="3.1415926535898" k2="2.870224" periodicity2="3" phase2="0" k3="1.640128" periodicity3="2" phase3="3.1415926535898" k4="0.66944" periodicity4="1" phase4="3.1415926535898"/>
  <Proper type1="protein-CX" type2="protein-CT" type3="protein-CC" type4="protein-CV" k1="0.04184" periodicity1="4" phase1="3.1415926535898" k2="0.510448" periodicity2="3" phase2="3.1415926535898" k3="3.138" periodicity3="2" phase3="0" k4="2.820016" periodicity4="1" phase4="3.1415926535898"/>
  <Proper type1="protein-CX" type2="protein-CT" type3="protein-CC" type4="protein-NB" k1="0.196648" periodicity1="4" phase1="3.1415926535898" k2="3.09616" periodicity2="3" phase2="0" k3="0.853536" periodicity3="2" phase3="0" k4="2.88696" periodicity4="1" phase4="0"/>
  <Proper type1="protein-C" type2="protein-CX" type3="protein-3C" type4="protein-CT" k1="0.468608" periodicity1="4" phase1="0" k2="0.619232" periodicity2="3" phase2="0" k3="1.209176" periodicity3="2" phase3="3.1415926535898" k4="1.698704" periodicity4="1" phase4="3.1415926535898"/>
  <Proper type1="protein-C" type2="protein-CX" type3="protein-3C" type4="protein-2C" k1="0.48116" periodicity1="4" phase1="0" k2="0.472792" periodicity2="3" phase2="0" k3="3.07524" periodicity3="2" phase3="3.1415926535898" k4="0.677808" periodicity4="1" phase4="0"/>
  <Proper type1="protein-N" type2="protein-CX" type3="protein-3C" type4="protein-CT" k1="0.004184" periodicity1="4" phase1="3.1415926535898" k2="0.619232" periodicity2="3" phase2="0" k3="0.903744" periodicity3="2" phase3="3.1415926535898" k4="1.410008" periodicity4="1" phase4="0"/>
  <Proper type1="protein-N" type2="protein-CX" type3="protein-3C" type4="protein-2C" k1="0.405848" periodicity1="4" phase1="3.1415926535898" k2="0.472792" periodicity2="3" phase2="0" k3="0.602496" periodicity3="2" phase3="3.1415926535898" k4="1.29704" periodicity4="1" phase4="0"/>
  <Proper type1="protein-N3" type2="protein-CX" type3="protein-3C" type4="protein-CT" k1="0.004184" periodicity1="4" phase1="3.1415926535898" k2="0.619232" periodicity2="3" phase2="0" k3="0.903744" periodicity3="2" phase3="3.1415926535898" k4="1.410008" periodicity4="1" phase4="0"/>
  <Proper type1="protein-N3" type2="protein-CX" type3="protein-3C" type4="protein-2C" k1="0.405848" periodicity1="4" phase1="3.1415926535898" k2="0.472792" periodicity2="3" phase2="0" k3="0.602496" periodicity3="2" phase3="3.1415926535898" k4="1.29704" periodicity4="1" phase4="0"/>
  <Proper type1="protein-CX" type2="protein-3C" type3="protein-2C" type4="protein-CT" k1="0.96232" periodicity1="4" phase1="0" k2="0.447688" periodicity2="3" phase2="0" k3="0.221752" periodicity3="2" phase3="0" k4="1.870248" periodicity4="1" phase4="0"/>
  <Proper type1="protein-CT" type2="protein-3C" type3="protein-2C" type4="protein-CT" k1="0.937216" periodicity1="4" phase1="0" k2="0.447688" periodicity2="3" phase2="0" k3="0.322168" periodicity3="2" phase3="3.1415926535898" k4="0.845168" periodicity4="1" phase4="0"/>
  <Proper type1="protein-C" type2="protein-CX" type3="protein-3C" type4="protein-OH" k1="0.652704" periodicity1="4" phase1="0" k2="1.31796" periodicity2="3" phase2="0" k3="0.497896" periodicity3="2" phase3="3.1415926535898" k4="2.916248" periodicity4="1" phase4="3.1415926535898"/>
  <Proper type1="protein-N" type2="protein-CX" type3="protein-3C" type4="protein-OH" k1="0.39748" periodicity1="4" phase1="0" k2="1.31796" periodicity2="3" phase2="0" k3="0.025104" periodicity3="2" phase3="0" k4="2.820016" periodicity4="1" phase4="0"/>
  <Proper type1="protein-N3" type2="protein-CX" type3="protein-3C" type4="protein-OH" k1="0.39748" periodicity1="4" phase1="0" k2="1.31796" periodicity2="3" phase2="0" k3="0.025104" periodicity3="2" phase3="0" k4="2.820016" periodicity4="1" phase4="0"/>
  <Proper type1="protein-CX" type2="protein-3C" type3="protein-OH" type4="protein-HO" k1="0.054392" periodicity1="4" phase1="0" k2="0.987424" periodicity2="3" phase2="0" k3="1.050184" periodicity3="2" phase3="0" k4="0.025104" periodicity4="1" phase4="3.1415926535898"/>
  <Proper type1="protein-CT" type2="protein-3C" type3="protein-OH" type4="protein-HO" k1="0.200832" periodicity1="4" phase1="0" k2="0.987424" periodicity2="3" phase2="0" k3="0.330536" periodicity3="2" phase3="3.1415926535898" k4="2.690312" periodicity4="1" phase4="0"/>
  <Proper type1="protein-C" type2="protein-CX" type3="protein-2C" type4="protein-3C" k1="0.79496" periodicity1="4" phase1="0" k2="0.602496" periodicity2="3" phase2="0" k3="2.59408" periodicity3="2" phase3="3.1415926535898" k4="2.953904" periodicity4="1" phase4="0"/>
  <Proper type1="protein-N" type2="protein-CX" type3="protein-2C" type4="protein-3C" k1="0.305432" periodicity1="4" phase1="0" k2="0.602496" periodicity2="3" phase2="0" k3="1.083656" periodicity3="2" phase3="3.1415926535898" k4="0.410032" periodicity4="1" phase4="0"/>
  <Proper type1="protein-N3" type2="protein-CX" type3="protein-2C" type4="protein-3C" k1="0.305432" periodicity1="4" phase1="0" k2="0.602496" periodicity2="3" phase2="0" k3="1.083656" periodicity3="2" phase3="3.1415926535898" k4="0.410032" periodicity4="1" phase4="0"/>
  <Proper type1="protein-CX" type2="protein-2C" type3="protein-3C" type4="protein-CT" k1="0.748936" periodicity1="4" phase1="0" k2="0.594128" periodicity2="3" phase2="0" k3="0.112968" periodicity3="2" phase3="3.1415926535898" k4="1.585736" periodicity4="1" phase4="0"/>
  <Proper type1="protein-C" type2="protein-CX" type3="protein-2C" type4="protein-OH" k1="0.539736" periodicity1="4" phase1="0" k2="1.677784" periodicity2="3" phase2="0" k3="0.912112" periodicity3="2" phase3="3.1415926535898" k4="2.765624" periodicity4="1" phase4="3.1415926535898"/>
  <Proper type1="protein-N" type2="protein-CX" type3="protein-2C" type4="protein-OH" k1="0.66944" periodicity1="4" phase1="0" k2="1.677784" periodicity2="3" phase2="0" k3="1.029264" periodicity3="2" phase3="3.1415926535898" k4="2.786544" periodicity4="1" phase4="0"/>
  <Proper type1="protein-N3" type2="protein-CX" type3="protein-2C" type4="protein-OH" k1="0.66944" periodicity1="4" phase1="0" k2="1.677784" periodicity2="3" phase2="0" k3="1.029264" periodicity3="2" phase3="3.1415926535898" k4="2.786544" periodicity4="1" phase4="0"/>
  <Proper type1="protein-CX" type2="protein-2C" type3="protein-OH" type4="protein-HO" k1="0.029288" periodicity1="4" phase1="0" k2="1.117128" periodicity2="3" phase2="0" k3="1.857696" periodicity3="2" phase3="0" k4="0.882824" periodicity4="1" phase4="0"/>
  <Proper type1="protein-C" type2="protein-CX" type3="protein-CT" type4="protein-C*" k1="0.309616" periodicity1="4" phase1="0" k2="0.979056" periodicity2="3" phase2="0" k3="1.476952" periodicity3="2" phase3="3.1415926535898" k4="0.071128" periodicity4="1" phase4="3.1415926535898"/>
  <Proper type1="protein-N" type2="protein-CX" type3="protein-CT" type4="protein-C*" k1="0.129704" periodicity1="4" phase1="0" k2="0.979056" periodicity2="3" phase2="0" k3="1.309592" periodicity3="2" phase3="3.1415926535898" k4="0.330536" periodicity4="1" phase4="0"/>
  <Proper type1="protein-N3" type2="protein-CX" type3="protein-CT" type4="protein-C*" k1="0.129704" periodicity1="4" phase1="0" k2="0.979056" periodicity2="3" phase2="0" k3="1.309592" periodicity3="2" phase3="3.1415926535898" k4="0.330536" periodicity4="1" phase4="0"/>
  <Proper type1="protein-CX" type2="protein-CT" type3="protein-C*" type4="protein-CB" k1="0.39748" periodicity1="4" phase1="3.1415926535898" k2="3.426696" periodicity2="3" phase2="0" k3="1.707072" periodicity3="2" phase3="0" k4="1.52716" periodicity4="1" phase4="0"/>
  <Proper type1="protein-CX" type2="protein-CT" type3="protein-C*" type4="protein-CW" k1="0" periodicity1="4" phase1="0" k2="0" periodicity2="3" phase2="0" k3="0" periodicity3="2" phase3="0" k4="0" periodicity4="1" phase4="0"/>
  <Proper type1="protein-C" type2="protein-CX" type3="protein-CT" type4="protein-CA" k1="0.050208" periodicity1="4" phase1="3.1415926535898" k2="0.803328" periodicity2="3" phase2="0" k3="1.962296" periodicity3="2" phase3="3.1415926535898" k4="0.23012" periodicity4="1" phase4="0"/>
  <Proper type1="protein-N" type2="protein-CX" type3="protein-CT" type4="protein-CA" k1="0.029288" periodicity1="4" phase1="3.1415926535898" k2="0.803328" periodicity2="3" phase2="0" k3="1.21336" periodicity3="2" phase3="3.1415926535898" k4="0.050208" periodicity4="1" phase4="3.1415926535898"/>
  <Proper type1="protein-N3" type2="protein-CX" type3="protein-CT" type4="protein-CA" k1="0.029288" periodicity1="4" phase1="3.1415926535898" k2="0.803328" periodicity2="3" phase2="0" k3="1.21336" periodicity3="2" phase3="3.1415926535898" k4="0.050208" periodicity4="1" phase4="3.1415926535898"/>
  <Proper type1="protein-CX" type2="protein-CT" type3="protein-CA" type4="protein-CA" k1="0.200832" periodicity1="4" phase1="3.1415926535898" k2="0" periodicity2="3" phase2="0" k3="0.288696" periodicity3="2" phase3="3.1415926535898" k4="0" periodicity4="1" phase4="0"/>
  <Proper type1="protein-CA" type2="protein-C" type3="protein-OH" type4="protein-HO" k1="0.27196" periodicity1="4" phase1="0" k2="0" periodicity2="3" phase2="0" k3="3.694472" periodicity3="2" phase3="3.1415926535898" k4="0" periodicity4="1" phase4="0"/>
  <Proper type1="protein-C" type2="protein-CX" type3="protein-2C" type4="protein-2C" k1="0.60668" periodicity1="4" phase1="0" k2="0.602496" periodicity2="3" phase2="0" k3="1.644312" periodicity3="2" phase3="3.1415926535898" k4="1.761464" periodicity4="1" phase4="3.1415926535898"/>
  <Proper type1="protein-N" type2="protein-CX" type3="protein-2C" type4="protein-2C" k1="0.326352" periodicity1="4" phase1="0" k2="0.602496" periodicity2="3" phase2="0" k3="0.769856" periodicity3="2" phase3="3.1415926535898" k4="0.4184" periodicity4="1" phase4="3.1415926535898"/>
  <Proper type1="protein-N3" type2="protein-CX" type3="protein-2C" type4="protein-2C" k1="0.326352" periodicity1="4" phase1="0" k2="0.602496" periodicity2="3" phase2="0" k3="0.769856" periodicity3="2" phase3="3.1415926535898" k4="0.4184" periodicity4="1" phase4="3.1415926535898"/>
  <Proper type1="protein-CX" type2="protein-2C" type3="protein-2C" type4="protein-C" k1="0.577392" periodicity1="4" phase1="0" k2="1.723808" periodicity2="3" phase2="3.1415926535898" k3="0.347272" periodicity3="2" phase3="0" k4="0.820064" periodicity4="1" phase4="3.1415926535898"/>
  <Proper type1="protein-2C" type2="protein-2C" type3="protein-C" type4="protein-O" k1="0" periodicity1="1" phase1="0"/>
  <Proper type1="protein-2C" type2="protein-2C" type3="protein-C" type4="protein-OH" k1="0.276144" periodicity1="4" phase1="3.1415926535898" k2="0.1046" periodicity2="3" phase2="3.1415926535898" k3="4.619136" periodicity3="2" phase3="3.1415926535898" k4="3.447616" periodicity4="1" phase4="3.1415926535898"/>
  <Proper type1="protein-2C" type2="protein-2C" type3="protein-C" type4="protein-N" k1="0.175728" periodicity1="4" phase1="0" k2="0.35564" periodicity2="3" phase2="3.1415926535898" k3="3.53548" periodicity3="2" phase3="3.1415926535898" k4="2.548056" periodicity4="1" phase4="3.1415926535898"/>
  <Proper type1="protein-CX" type2="protein-2C" type3="protein-2C" type4="protein-CO" k1="0.234304" periodicity1="4" phase1="3.1415926535898" k2="2.543872" periodicity2="3" phase2="3.1415926535898" k3="0.928848" periodicity3="2" phase3="3.1415926535898" k4="5.719528" periodicity4="1" phase4="3.1415926535898"/>
  <Proper type1="protein-2C" type2="protein-2C" type3="protein-CO" type4="protein-O2" k1="0.267776" periodicity1="4" phase1="0" k2="1.63176" periodicity2="2" phase2="3.1415926535898"/>
  <Proper type1="protein-CX" type2="protein-2C" type3="protein-2C" type4="protein-S" k1="0.117152" periodicity1="4" phase1="0" k2="0.066944" periodicity2="3" phase2="0" k3="1.02508" periodicity3="2" phase3="0" k4="1.744728" periodicity4="1" phase4="0"/>
  <Proper type1="protein-2C" type2="protein-2C" type3="protein-S" type4="protein-CT" k1="0.238488" periodicity1="4" phase1="0" k2="1.732176" periodicity2="3" phase2="0" k3="1.849328" periodicity3="2" phase3="0" k4="1.033448" periodicity4="1" phase4="3.1415926535898"/>
  <Proper type1="protein-C" type2="protein-CX" type3="protein-2C" type4="protein-S" k1="1.163152" periodicity1="4" phase1="0" k2="1.351432" periodicity2="3" phase2="0" k3="1.648496" periodicity3="2" phase3="3.1415926535898" k4="2.518768" periodicity4="1" phase4="0"/>
  <Proper type1="protein-N" type2="protein-CX" type3="protein-2C" type4="protein-S" k1="0.267776" periodicity1="4" phase1="0" k2="1.351432" periodicity2="3" phase2="0" k3="0.087864" periodicity3="2" phase3="3.1415926535898" k4="1.962296" periodicity4="1" phase4="0"/>
  <Proper type1="protein-N3" type2="protein-CX" type3="protein-2C" type4="protein-S" k1="0.267776" periodicity1="4" phase1="0" k2="1.351432" periodicity2="3" phase2="0" k3="0.087864" periodicity3="2" phase3="3.1415926535898" k4="1.962296" periodicity4="1" phase4="0"/>
  <Proper type1="protein-CX" type2="protein-2C" type3="protein-S" type4="protein-S" k1="0.56484" periodicity1="4" phase1="3.1415926535898" k2="1.263568" periodicity2="3" phase2="0" k3="2.786544" periodicity3="2" phase3="0" k4="0.234304" periodicity4="1" phase4="0"/>
  <Proper type1="protein-2C" type2="protein-S" type3="protein-S" type4="protein-2C" k1="1.585736" periodicity1="4" phase1="0" k2="2.853488" periodicity2="3" phase2="0" k3="18.74432" periodicity3="2" phase3="0" k4="1.75728" periodicity4="1" phase4="0"/>
  <Improper type1="protein-C" type2="" type3="" type4="protein-O" k1="43.932" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="protein-C" type2="" type3="protein-O2" type4="protein-O2" k1="43.932" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="protein-N" type2="" type3="" type4="protein-H" k1="4.184" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="protein-N2" type2="" type3="" type4="protein-H" k1="4.184" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="protein-NA" type2="" type3="" type4="protein-H" k1="4.184" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="protein-CA" type2="" type3="protein-N2" type4="protein-N2" k1="43.932" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="protein-N" type2="" type3="protein-CT" type4="protein-CT" k1="4.184" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="protein-N" type2="" type3="protein-CX" type4="protein-CT" k1="4.184" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="protein-CA" type2="" type3="" type4="protein-HA" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="protein-CW" type2="" type3="" type4="protein-H4" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="protein-CR" type2="" type3="" type4="protein-H5" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="protein-CV" type2="" type3="" type4="protein-H4" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="protein-CA" type2="" type3="" type4="protein-H4" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="protein-CA" type2="" type3="" type4="protein-H5" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="protein-C" type2="protein-CT" type3="protein-O" type4="protein-OH" k1="43.932" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="protein-CC" type2="protein-CT" type3="protein-CV" type4="protein-NA" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="protein-CC" type2="protein-CT" type3="protein-CW" type4="protein-NB" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="protein-CC" type2="protein-CT" type3="protein-CW" type4="protein-NA" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="protein-C*" type2="protein-CB" type3="protein-CT" type4="protein-CW" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="protein-CA" type2="protein-CA" type3="protein-CA" type4="protein-CT" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="protein-C" type2="protein-CA" type3="protein-CA" type4="protein-OH" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="protein-CA" type2="protein-CA" type3="protein-CA" type4="protein-OH" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="protein-C" type2="protein-H5" type3="protein-O" type4="protein-OH" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="protein-N" type2="protein-C" type3="protein-CT" type4="protein-H" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="protein-N" type2="protein-C" type3="protein-CX" type4="protein-H" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="protein-N" type2="protein-C" type3="protein-CT" type4="protein-O" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="protein-CO" type2="" type3="protein-O2" type4="protein-O2" k1="43.932" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="protein-C" type2="protein-2C" type3="protein-O" type4="protein-OH" k1="43.932" periodicity1="2" phase1="3.1415926535898"/>
  <Improper type1="protein-CA" type2="protein-2C" type3="protein-CA" type4="protein-CA" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
 </PeriodicTorsionForce>
 <Residues>
  <Residue name="ALA">
   <Atom name="N" type="protein-N" charge="-0.4157"/>
   <Atom name="H" type="protein-H" charge="0.2719"/>
   <Atom name="CA" type="protein-CX" charge="0.0337"/>
   <Atom name="HA" type="protein-H1" charge="0.0823"/>
   <Atom name="CB" type="protein-CT" charge="-0.1825"/>
   <Atom name="HB1" type="protein-HC" charge="0.0603"/>
   <Atom name="HB2" type="protein-HC" charge="0.0603"/>
   <Atom name="HB3" type="protein-HC" charge="0.0603"/>
   <Atom name="C" type="protein-C" charge="0.5973"/>
   <Atom name="O" type="protein-O" charge="-0.5679"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB1"/>
   <Bond atomName1="CB" atomName2="HB2"/><Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="N"/><ExternalBond atomName="C"/>
  </Residue>
  <Residue name="ARG">
   <Atom name="N" type="protein-N" charge="-0.3479"/>
   <Atom name="H" type="protein-H" charge="0.2747"/>
   <Atom name="CA" type="protein-CX" charge="-0.2637"/>
   <Atom name="HA" type="protein-H1" charge="0.156"/>
   <Atom name="CB" type="protein-C8" charge="-0.0007"/>
   <Atom name="HB2" type="protein-HC" charge="0.0327"/>
   <Atom name="HB3" type="protein-HC" charge="0.0327"/>
   <Atom name="CG" type="protein-C8" charge="0.039"/>
   <Atom name="HG2" type="protein-HC" charge="0.0285"/>
   <Atom name="HG3" type="protein-HC" charge="0.0285"/>
   <Atom name="CD" type="protein-C8" charge="0.0486"/>
   <Atom name="HD2" type="protein-H1" charge="0.0687"/>
   <Atom name="HD3" type="protein-H1" charge="0.0687"/>
   <Atom name="NE" type="protein-N2" charge="-0.5295"/>
   <Atom name="HE" type="protein-H" charge="0.3456"/>
   <Atom name="CZ" type="protein-CA" charge="0.8076"/>
   <Atom name="NH1" type="protein-N2" charge="-0.8627"/>
   <Atom name="HH11" type="protein-H" charge="0.4478"/>
   <Atom name="HH12" type="protein-H" charge="0.4478"/>
   <Atom name="NH2" type="protein-N2" charge="-0.8627"/>
   <Atom name="HH21" type="protein-H" charge="0.4478"/>
   <Atom name="HH22" type="protein-H" charge="0.4478"/>
   <Atom name="C" type="protein-C" charge="0.7341"/>
   <Atom name="O" type="protein-O" charge="-0.5894"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="HG2"/>
   <Bond atomName1="CG" atomName2="HG3"/><Bond atomName1="CG" atomName2="CD"/><Bond atomName1="CD" atomName2="HD2"/>
   <Bond atomName1="CD" atomName2="HD3"/><Bond atomName1="CD" atomName2="NE"/><Bond atomName1="NE" atomName2="HE"/>
   <Bond atomName1="NE" atomName2="CZ"/><Bond atomName1="CZ" atomName2="NH1"/><Bond atomName1="CZ" atomName2="NH2"/>
   <Bond atomName1="NH1" atomName2="HH11"/><Bond atomName1="NH1" atomName2="HH12"/><Bond atomName1="NH2" atomName2="HH21"/>
   <Bond atomName1="NH2" atomName2="HH22"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="N"/><ExternalBond atomName="C"/>
  </Residue>
  <Residue name="ASH">
   <Atom name="N" type="protein-N" charge="-0.4157"/>
   <Atom name="H" type="protein-H" charge="0.2719"/>
   <Atom name="CA" type="protein-CX" charge="0.0341"/>
   <Atom name="HA" type="protein-H1" charge="0.0864"/>
   <Atom name="CB" type="protein-2C" charge="-0.0316"/>
   <Atom name="HB2" type="protein-HC" charge="0.0488"/>
   <Atom name="HB3" type="protein-HC" charge="0.0488"/>
   <Atom name="CG" type="protein-C" charge="0.6462"/>
   <Atom name="OD1" type="protein-O" charge="-0.5554"/>
   <Atom name="OD2" type="protein-OH" charge="-0.6376"/>
   <Atom name="HD2" type="protein-HO" charge="0.4747"/>
   <Atom name="C" type="protein-C" charge="0.5973"/>
   <Atom name="O" type="protein-O" charge="-0.5679"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="OD1"/>
   <Bond atomName1="CG" atomName2="OD2"/><Bond atomName1="OD2" atomName2="HD2"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="N"/><ExternalBond atomName="C"/>
  </Residue>
  <Residue name="ASN">
   <Atom name="N" type="protein-N" charge="-0.4157"/>
   <Atom name="H" type="protein-H" charge="0.2719"/>
   <Atom name="CA" type="protein-CX" charge="0.0143"/>
   <Atom name="HA" type="protein-H1" charge="0.1048"/>
   <Atom name="CB" type="protein-2C" charge="-0.2041"/>
   <Atom name="HB2" type="protein-HC" charge="0.0797"/>
   <Atom name="HB3" type="protein-HC" charge="0.0797"/>
   <Atom name="CG" type="protein-C" charge="0.713"/>
   <Atom name="OD1" type="protein-O" charge="-0.5931"/>
   <Atom name="ND2" type="protein-N" charge="-0.9191"/>
   <Atom name="HD21" type="protein-H" charge="0.4196"/>
   <Atom name="HD22" type="protein-H" charge="0.4196"/>
   <Atom name="C" type="protein-C" charge="0.5973"/>
   <Atom name="O" type="protein-O" charge="-0.5679"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="OD1"/>
   <Bond atomName1="CG" atomName2="ND2"/><Bond atomName1="ND2" atomName2="HD21"/><Bond atomName1="ND2" atomName2="HD22"/>
   <Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="N"/><ExternalBond atomName="C"/>
  </Residue>
  <Residue name="ASP">
   <Atom name="N" type="protein-N" charge="-0.5163"/>
   <Atom name="H" type="protein-H" charge="0.2936"/>
   <Atom name="CA" type="protein-CX" charge="0.0381"/>
   <Atom name="HA" type="protein-H1" charge="0.088"/>
   <Atom name="CB" type="protein-2C" charge="-0.0303"/>
   <Atom name="HB2" type="protein-HC" charge="-0.0122"/>
   <Atom name="HB3" type="protein-HC" charge="-0.0122"/>
   <Atom name="CG" type="protein-CO" charge="0.7994"/>
   <Atom name="OD1" type="protein-O2" charge="-0.8014"/>
   <Atom name="OD2" type="protein-O2" charge="-0.8014"/>
   <Atom name="C" type="protein-C" charge="0.5366"/>
   <Atom name="O" type="protein-O" charge="-0.5819"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="OD1"/>
   <Bond atomName1="CG" atomName2="OD2"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="N"/><ExternalBond atomName="C"/>
  </Residue>
  <Residue name="CYM">
   <Atom name="N" type="protein-N" charge="-0.4157"/>
   <Atom name="H" type="protein-H" charge="0.2719"/>
   <Atom name="CA" type="protein-CX" charge="-0.0351"/>
   <Atom name="HA" type="protein-H1" charge="0.0508"/>
   <Atom name="CB" type="protein-CT" charge="-0.2413"/>
   <Atom name="HB3" type="protein-H1" charge="0.1122"/>
   <Atom name="HB2" type="protein-H1" charge="0.1122"/>
   <Atom name="SG" type="protein-SH" charge="-0.8844"/>
   <Atom name="C" type="protein-C" charge="0.5973"/>
   <Atom name="O" type="protein-O" charge="-0.5679"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB3"/>
   <Bond atomName1="CB" atomName2="HB2"/><Bond atomName1="CB" atomName2="SG"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="N"/><ExternalBond atomName="C"/>
  </Residue>
  <Residue name="CYS">
   <Atom name="N" type="protein-N" charge="-0.4157"/>
   <Atom name="H" type="protein-H" charge="0.2719"/>
   <Atom name="CA" type="protein-CX" charge="0.0213"/>
   <Atom name="HA" type="protein-H1" charge="0.1124"/>
   <Atom name="CB" type="protein-2C" charge="-0.1231"/>
   <Atom name="HB2" type="protein-H1" charge="0.1112"/>
   <Atom name="HB3" type="protein-H1" charge="0.1112"/>
   <Atom name="SG" type="protein-SH" charge="-0.3119"/>
   <Atom name="HG" type="protein-HS" charge="0.1933"/>
   <Atom name="C" type="protein-C" charge="0.5973"/>
   <Atom name="O" type="protein-O" charge="-0.5679"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="SG"/><Bond atomName1="SG" atomName2="HG"/>
   <Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="N"/><ExternalBond atomName="C"/>
  </Residue>
  <Residue name="CYX">
   <Atom name="N" type="protein-N" charge="-0.4157"/>
   <Atom name="H" type="protein-H" charge="0.2719"/>
   <Atom name="CA" type="protein-CX" charge="0.0429"/>
   <Atom name="HA" type="protein-H1" charge="0.0766"/>
   <Atom name="CB" type="protein-2C" charge="-0.079"/>
   <Atom name="HB2" type="protein-H1" charge="0.091"/>
   <Atom name="HB3" type="protein-H1" charge="0.091"/>
   <Atom name="SG" type="protein-S" charge="-0.1081"/>
   <Atom name="C" type="protein-C" charge="0.5973"/>
   <Atom name="O" type="protein-O" charge="-0.5679"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="SG"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="SG"/><ExternalBond atomName="N"/><ExternalBond atomName="C"/>
  </Residue>
  <Residue name="GLH">
   <Atom name="N" type="protein-N" charge="-0.4157"/>
   <Atom name="H" type="protein-H" charge="0.2719"/>
   <Atom name="CA" type="protein-CX" charge="0.0145"/>
   <Atom name="HA" type="protein-H1" charge="0.0779"/>
   <Atom name="CB" type="protein-2C" charge="-0.0071"/>
   <Atom name="HB2" type="protein-HC" charge="0.0256"/>
   <Atom name="HB3" type="protein-HC" charge="0.0256"/>
   <Atom name="CG" type="protein-2C" charge="-0.0174"/>
   <Atom name="HG2" type="protein-HC" charge="0.043"/>
   <Atom name="HG3" type="protein-HC" charge="0.043"/>
   <Atom name="CD" type="protein-C" charge="0.6801"/>
   <Atom name="OE1" type="protein-O" charge="-0.5838"/>
   <Atom name="OE2" type="protein-OH" charge="-0.6511"/>
   <Atom name="HE2" type="protein-HO" charge="0.4641"/>
   <Atom name="C" type="protein-C" charge="0.5973"/>
   <Atom name="O" type="protein-O" charge="-0.5679"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="HG2"/>
   <Bond atomName1="CG" atomName2="HG3"/><Bond atomName1="CG" atomName2="CD"/><Bond atomName1="CD" atomName2="OE1"/>
   <Bond atomName1="CD" atomName2="OE2"/><Bond atomName1="OE2" atomName2="HE2"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="N"/><ExternalBond atomName="C"/>
  </Residue>
  <Residue name="GLN">
   <Atom name="N" type="protein-N" charge="-0.4157"/>
   <Atom name="H" type="protein-H" charge="0.2719"/>
   <Atom name="CA" type="protein-CX" charge="-0.0031"/>
   <Atom name="HA" type="protein-H1" charge="0.085"/>
   <Atom name="CB" type="protein-2C" charge="-0.0036"/>
   <Atom name="HB2" type="protein-HC" charge="0.0171"/>
   <Atom name="HB3" type="protein-HC" charge="0.0171"/>
   <Atom name="CG" type="protein-2C" charge="-0.0645"/>
   <Atom name="HG2" type="protein-HC" charge="0.0352"/>
   <Atom name="HG3" type="protein-HC" charge="0.0352"/>
   <Atom name="CD" type="protein-C" charge="0.6951"/>
   <Atom name="OE1" type="protein-O" charge="-0.6086"/>
   <Atom name="NE2" type="protein-N" charge="-0.9407"/>
   <Atom name="HE21" type="protein-H" charge="0.4251"/>
   <Atom name="HE22" type="protein-H" charge="0.4251"/>
   <Atom name="C" type="protein-C" charge="0.5973"/>
   <Atom name="O" type="protein-O" charge="-0.5679"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="HG2"/>
   <Bond atomName1="CG" atomName2="HG3"/><Bond atomName1="CG" atomName2="CD"/><Bond atomName1="CD" atomName2="OE1"/>
   <Bond atomName1="CD" atomName2="NE2"/><Bond atomName1="NE2" atomName2="HE21"/><Bond atomName1="NE2" atomName2="HE22"/>
   <Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="N"/><ExternalBond atomName="C"/>
  </Residue>
  <Residue name="GLU">
   <Atom name="N" type="protein-N" charge="-0.5163"/>
   <Atom name="H" type="protein-H" charge="0.2936"/>
   <Atom name="CA" type="protein-CX" charge="0.0397"/>
   <Atom name="HA" type="protein-H1" charge="0.1105"/>
   <Atom name="CB" type="protein-2C" charge="0.056"/>
   <Atom name="HB2" type="protein-HC" charge="-0.0173"/>
   <Atom name="HB3" type="protein-HC" charge="-0.0173"/>
   <Atom name="CG" type="protein-2C" charge="0.0136"/>
   <Atom name="HG2" type="protein-HC" charge="-0.0425"/>
   <Atom name="HG3" type="protein-HC" charge="-0.0425"/>
   <Atom name="CD" type="protein-CO" charge="0.8054"/>
   <Atom name="OE1" type="protein-O2" charge="-0.8188"/>
   <Atom name="OE2" type="protein-O2" charge="-0.8188"/>
   <Atom name="C" type="protein-C" charge="0.5366"/>
   <Atom name="O" type="protein-O" charge="-0.5819"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="HG2"/>
   <Bond atomName1="CG" atomName2="HG3"/><Bond atomName1="CG" atomName2="CD"/><Bond atomName1="CD" atomName2="OE1"/>
   <Bond atomName1="CD" atomName2="OE2"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="N"/><ExternalBond atomName="C"/>
  </Residue>
  <Residue name="GLY">
   <Atom name="N" type="protein-N" charge="-0.4157"/>
   <Atom name="H" type="protein-H" charge="0.2719"/>
   <Atom name="CA" type="protein-CX" charge="-0.0252"/>
   <Atom name="HA2" type="protein-H1" charge="0.0698"/>
   <Atom name="HA3" type="protein-H1" charge="0.0698"/>
   <Atom name="C" type="protein-C" charge="0.5973"/>
   <Atom name="O" type="protein-O" charge="-0.5679"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA2"/>
   <Bond atomName1="CA" atomName2="HA3"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="N"/><ExternalBond atomName="C"/>
  </Residue>
  <Residue name="HID">
   <Atom name="N" type="protein-N" charge="-0.4157"/>
   <Atom name="H" type="protein-H" charge="0.2719"/>
   <Atom name="CA" type="protein-CX" charge="0.0188"/>
   <Atom name="HA" type="protein-H1" charge="0.0881"/>
   <Atom name="CB" type="protein-CT" charge="-0.0462"/>
   <Atom name="HB2" type="protein-HC" charge="0.0402"/>
   <Atom name="HB3" type="protein-HC" charge="0.0402"/>
   <Atom name="CG" type="protein-CC" charge="-0.0266"/>
   <Atom name="ND1" type="protein-NA" charge="-0.3811"/>
   <Atom name="HD1" type="protein-H" charge="0.3649"/>
   <Atom name="CE1" type="protein-CR" charge="0.2057"/>
   <Atom name="HE1" type="protein-H5" charge="0.1392"/>
   <Atom name="NE2" type="protein-NB" charge="-0.5727"/>
   <Atom name="CD2" type="protein-CV" charge="0.1292"/>
   <Atom name="HD2" type="protein-H4" charge="0.1147"/>
   <Atom name="C" type="protein-C" charge="0.5973"/>
   <Atom name="O" type="protein-O" charge="-0.5679"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="ND1"/>
   <Bond atomName1="CG" atomName2="CD2"/><Bond atomName1="ND1" atomName2="HD1"/><Bond atomName1="ND1" atomName2="CE1"/>
   <Bond atomName1="CE1" atomName2="HE1"/><Bond atomName1="CE1" atomName2="NE2"/><Bond atomName1="NE2" atomName2="CD2"/>
   <Bond atomName1="CD2" atomName2="HD2"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="N"/><ExternalBond atomName="C"/>
  </Residue>
  <Residue name="HIE">
   <Atom name="N" type="protein-N" charge="-0.4157"/>
   <Atom name="H" type="protein-H" charge="0.2719"/>
   <Atom name="CA" type="protein-CX" charge="-0.0581"/>
   <Atom name="HA" type="protein-H1" charge="0.136"/>
   <Atom name="CB" type="protein-CT" charge="-0.0074"/>
   <Atom name="HB2" type="protein-HC" charge="0.0367"/>
   <Atom name="HB3" type="protein-HC" charge="0.0367"/>
   <Atom name="CG" type="protein-CC" charge="0.1868"/>
   <Atom name="ND1" type="protein-NB" charge="-0.5432"/>
   <Atom name="CE1" type="protein-CR" charge="0.1635"/>
   <Atom name="HE1" type="protein-H5" charge="0.1435"/>
   <Atom name="NE2" type="protein-NA" charge="-0.2795"/>
   <Atom name="HE2" type="protein-H" charge="0.3339"/>
   <Atom name="CD2" type="protein-CW" charge="-0.2207"/>
   <Atom name="HD2" type="protein-H4" charge="0.1862"/>
   <Atom name="C" type="protein-C" charge="0.5973"/>
   <Atom name="O" type="protein-O" charge="-0.5679"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="ND1"/>
   <Bond atomName1="CG" atomName2="CD2"/><Bond atomName1="ND1" atomName2="CE1"/><Bond atomName1="CE1" atomName2="HE1"/>
   <Bond atomName1="CE1" atomName2="NE2"/><Bond atomName1="NE2" atomName2="HE2"/><Bond atomName1="NE2" atomName2="CD2"/>
   <Bond atomName1="CD2" atomName2="HD2"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="N"/><ExternalBond atomName="C"/>
  </Residue>
  <Residue name="HIP">
   <Atom name="N" type="protein-N" charge="-0.3479"/>
   <Atom name="H" type="protein-H" charge="0.2747"/>
   <Atom name="CA" type="protein-CX" charge="-0.1354"/>
   <Atom name="HA" type="protein-H1" charge="0.1212"/>
   <Atom name="CB" type="protein-CT" charge="-0.0414"/>
   <Atom name="HB2" type="protein-HC" charge="0.081"/>
   <Atom name="HB3" type="protein-HC" charge="0.081"/>
   <Atom name="CG" type="protein-CC" charge="-0.0012"/>
   <Atom name="ND1" type="protein-NA" charge="-0.1513"/>
   <Atom name="HD1" type="protein-H" charge="0.3866"/>
   <Atom name="CE1" type="protein-CR" charge="-0.017"/>
   <Atom name="HE1" type="protein-H5" charge="0.2681"/>
   <Atom name="NE2" type="protein-NA" charge="-0.1718"/>
   <Atom name="HE2" type="protein-H" charge="0.3911"/>
   <Atom name="CD2" type="protein-CW" charge="-0.1141"/>
   <Atom name="HD2" type="protein-H4" charge="0.2317"/>
   <Atom name="C" type="protein-C" charge="0.7341"/>
   <Atom name="O" type="protein-O" charge="-0.5894"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="ND1"/>
   <Bond atomName1="CG" atomName2="CD2"/><Bond atomName1="ND1" atomName2="HD1"/><Bond atomName1="ND1" atomName2="CE1"/>
   <Bond atomName1="CE1" atomName2="HE1"/><Bond atomName1="CE1" atomName2="NE2"/><Bond atomName1="NE2" atomName2="HE2"/>
   <Bond atomName1="NE2" atomName2="CD2"/><Bond atomName1="CD2" atomName2="HD2"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="N"/><ExternalBond atomName="C"/>
  </Residue>
  <Residue name="HYP">
   <Atom name="N" type="protein-N" charge="-0.2548"/>
   <Atom name="CD" type="protein-CT" charge="0.0595"/>
   <Atom name="HD22" type="protein-H1" charge="0.07"/>
   <Atom name="HD23" type="protein-H1" charge="0.07"/>
   <Atom name="CG" type="protein-CT" charge="0.04"/>
   <Atom name="HG" type="protein-H1" charge="0.0416"/>
   <Atom name="OD1" type="protein-OH" charge="-0.6134"/>
   <Atom name="HD1" type="protein-HO" charge="0.3851"/>
   <Atom name="CB" type="protein-CT" charge="0.0203"/>
   <Atom name="HB2" type="protein-HC" charge="0.0426"/>
   <Atom name="HB3" type="protein-HC" charge="0.0426"/>
   <Atom name="CA" type="protein-CX" charge="0.0047"/>
   <Atom name="HA" type="protein-H1" charge="0.077"/>
   <Atom name="C" type="protein-C" charge="0.5896"/>
   <Atom name="O" type="protein-O" charge="-0.5748"/>
   <Bond atomName1="N" atomName2="CD"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CD" atomName2="HD22"/>
   <Bond atomName1="CD" atomName2="HD23"/><Bond atomName1="CD" atomName2="CG"/><Bond atomName1="CG" atomName2="HG"/>
   <Bond atomName1="CG" atomName2="OD1"/><Bond atomName1="CG" atomName2="CB"/><Bond atomName1="OD1" atomName2="HD1"/>
   <Bond atomName1="CB" atomName2="HB2"/><Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CA"/>
   <Bond atomName1="CA" atomName2="HA"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="N"/><ExternalBond atomName="C"/>
  </Residue>
  <Residue name="ILE">
   <Atom name="N" type="protein-N" charge="-0.4157"/>
   <Atom name="H" type="protein-H" charge="0.2719"/>
   <Atom name="CA" type="protein-CX" charge="-0.0597"/>
   <Atom name="HA" type="protein-H1" charge="0.0869"/>
   <Atom name="CB" type="protein-3C" charge="0.1303"/>
   <Atom name="HB" type="protein-HC" charge="0.0187"/>
   <Atom name="CG2" type="protein-CT" charge="-0.3204"/>
   <Atom name="HG21" type="protein-HC" charge="0.0882"/>
   <Atom name="HG22" type="protein-HC" charge="0.0882"/>
   <Atom name="HG23" type="protein-HC" charge="0.0882"/>
   <Atom name="CG1" type="protein-2C" charge="-0.043"/>
   <Atom name="HG12" type="protein-HC" charge="0.0236"/>
   <Atom name="HG13" type="protein-HC" charge="0.0236"/>
   <Atom name="CD1" type="protein-CT" charge="-0.066"/>
   <Atom name="HD11" type="protein-HC" charge="0.0186"/>
   <Atom name="HD12" type="protein-HC" charge="0.0186"/>
   <Atom name="HD13" type="protein-HC" charge="0.0186"/>
   <Atom name="C" type="protein-C" charge="0.5973"/>
   <Atom name="O" type="protein-O" charge="-0.5679"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB"/>
   <Bond atomName1="CB" atomName2="CG2"/><Bond atomName1="CB" atomName2="CG1"/><Bond atomName1="CG2" atomName2="HG21"/>
   <Bond atomName1="CG2" atomName2="HG22"/><Bond atomName1="CG2" atomName2="HG23"/><Bond atomName1="CG1" atomName2="HG12"/>
   <Bond atomName1="CG1" atomName2="HG13"/><Bond atomName1="CG1" atomName2="CD1"/><Bond atomName1="CD1" atomName2="HD11"/>
   <Bond atomName1="CD1" atomName2="HD12"/><Bond atomName1="CD1" atomName2="HD13"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="N"/><ExternalBond atomName="C"/>
  </Residue>
  <Residue name="LEU">
   <Atom name="N" type="protein-N" charge="-0.4157"/>
   <Atom name="H" type="protein-H" charge="0.2719"/>
   <Atom name="CA" type="protein-CX" charge="-0.0518"/>
   <Atom name="HA" type="protein-H1" charge="0.0922"/>
   <Atom name="CB" type="protein-2C" charge="-0.1102"/>
   <Atom name="HB2" type="protein-HC" charge="0.0457"/>
   <Atom name="HB3" type="protein-HC" charge="0.0457"/>
   <Atom name="CG" type="protein-3C" charge="0.3531"/>
   <Atom name="HG" type="protein-HC" charge="-0.0361"/>
   <Atom name="CD1" type="protein-CT" charge="-0.4121"/>
   <Atom name="HD11" type="protein-HC" charge="0.1"/>
   <Atom name="HD12" type="protein-HC" charge="0.1"/>
   <Atom name="HD13" type="protein-HC" charge="0.1"/>
   <Atom name="CD2" type="protein-CT" charge="-0.4121"/>
   <Atom name="HD21" type="protein-HC" charge="0.1"/>
   <Atom name="HD22" type="protein-HC" charge="0.1"/>
   <Atom name="HD23" type="protein-HC" charge="0.1"/>
   <Atom name="C" type="protein-C" charge="0.5973"/>
   <Atom name="O" type="protein-O" charge="-0.5679"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="HG"/>
   <Bond atomName1="CG" atomName2="CD1"/><Bond atomName1="CG" atomName2="CD2"/><Bond atomName1="CD1" atomName2="HD11"/>
   <Bond atomName1="CD1" atomName2="HD12"/><Bond atomName1="CD1" atomName2="HD13"/><Bond atomName1="CD2" atomName2="HD21"/>
   <Bond atomName1="CD2" atomName2="HD22"/><Bond atomName1="CD2" atomName2="HD23"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="N"/><ExternalBond atomName="C"/>
  </Residue>
  <Residue name="LYN">
   <Atom name="N" type="protein-N" charge="-0.4157"/>
   <Atom name="H" type="protein-H" charge="0.2719"/>
   <Atom name="CA" type="protein-CX" charge="-0.07206"/>
   <Atom name="HA" type="protein-H1" charge="0.0994"/>
   <Atom name="CB" type="protein-CT" charge="-0.04845"/>
   <Atom name="HB2" type="protein-HC" charge="0.034"/>
   <Atom name="HB3" type="protein-HC" charge="0.034"/>
   <Atom name="CG" type="protein-CT" charge="0.06612"/>
   <Atom name="HG2" type="protein-HC" charge="0.01041"/>
   <Atom name="HG3" type="protein-HC" charge="0.01041"/>
   <Atom name="CD" type="protein-CT" charge="-0.03768"/>
   <Atom name="HD2" type="protein-HC" charge="0.01155"/>
   <Atom name="HD3" type="protein-HC" charge="0.01155"/>
   <Atom name="CE" type="protein-CT" charge="0.32604"/>
   <Atom name="HE2" type="protein-HP" charge="-0.03358"/>
   <Atom name="HE3" type="protein-HP" charge="-0.03358"/>
   <Atom name="NZ" type="protein-N3" charge="-1.03581"/>
   <Atom name="HZ2" type="protein-H" charge="0.38604"/>
   <Atom name="HZ3" type="protein-H" charge="0.38604"/>
   <Atom name="C" type="protein-C" charge="0.5973"/>
   <Atom name="O" type="protein-O" charge="-0.5679"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="HG2"/>
   <Bond atomName1="CG" atomName2="HG3"/><Bond atomName1="CG" atomName2="CD"/><Bond atomName1="CD" atomName2="HD2"/>
   <Bond atomName1="CD" atomName2="HD3"/><Bond atomName1="CD" atomName2="CE"/><Bond atomName1="CE" atomName2="HE2"/>
   <Bond atomName1="CE" atomName2="HE3"/><Bond atomName1="CE" atomName2="NZ"/><Bond atomName1="NZ" atomName2="HZ2"/>
   <Bond atomName1="NZ" atomName2="HZ3"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="N"/><ExternalBond atomName="C"/>
  </Residue>
  <Residue name="LYS">
   <Atom name="N" type="protein-N" charge="-0.3479"/>
   <Atom name="H" type="protein-H" charge="0.2747"/>
   <Atom name="CA" type="protein-CX" charge="-0.24"/>
   <Atom name="HA" type="protein-H1" charge="0.1426"/>
   <Atom name="CB" type="protein-C8" charge="-0.0094"/>
   <Atom name="HB2" type="protein-HC" charge="0.0362"/>
   <Atom name="HB3" type="protein-HC" charge="0.0362"/>
   <Atom name="CG" type="protein-C8" charge="0.0187"/>
   <Atom name="HG2" type="protein-HC" charge="0.0103"/>
   <Atom name="HG3" type="protein-HC" charge="0.0103"/>
   <Atom name="CD" type="protein-C8" charge="-0.0479"/>
   <Atom name="HD2" type="protein-HC" charge="0.0621"/>
   <Atom name="HD3" type="protein-HC" charge="0.0621"/>
   <Atom name="CE" type="protein-C8" charge="-0.0143"/>
   <Atom name="HE2" type="protein-HP" charge="0.1135"/>
   <Atom name="HE3" type="protein-HP" charge="0.1135"/>
   <Atom name="NZ" type="protein-N3" charge="-0.3854"/>
   <Atom name="HZ1" type="protein-H" charge="0.34"/>
   <Atom name="HZ2" type="protein-H" charge="0.34"/>
   <Atom name="HZ3" type="protein-H" charge="0.34"/>
   <Atom name="C" type="protein-C" charge="0.7341"/>
   <Atom name="O" type="protein-O" charge="-0.5894"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="HG2"/>
   <Bond atomName1="CG" atomName2="HG3"/><Bond atomName1="CG" atomName2="CD"/><Bond atomName1="CD" atomName2="HD2"/>
   <Bond atomName1="CD" atomName2="HD3"/><Bond atomName1="CD" atomName2="CE"/><Bond atomName1="CE" atomName2="HE2"/>
   <Bond atomName1="CE" atomName2="HE3"/><Bond atomName1="CE" atomName2="NZ"/><Bond atomName1="NZ" atomName2="HZ1"/>
   <Bond atomName1="NZ" atomName2="HZ2"/><Bond atomName1="NZ" atomName2="HZ3"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="N"/><ExternalBond atomName="C"/>
  </Residue>
  <Residue name="MET">
   <Atom name="N" type="protein-N" charge="-0.4157"/>
   <Atom name="H" type="protein-H" charge="0.2719"/>
   <Atom name="CA" type="protein-CX" charge="-0.0237"/>
   <Atom name="HA" type="protein-H1" charge="0.088"/>
   <Atom name="CB" type="protein-2C" charge="0.0342"/>
   <Atom name="HB2" type="protein-HC" charge="0.0241"/>
   <Atom name="HB3" type="protein-HC" charge="0.0241"/>
   <Atom name="CG" type="protein-2C" charge="0.0018"/>
   <Atom name="HG2" type="protein-H1" charge="0.044"/>
   <Atom name="HG3" type="protein-H1" charge="0.044"/>
   <Atom name="SD" type="protein-S" charge="-0.2737"/>
   <Atom name="CE" type="protein-CT" charge="-0.0536"/>
   <Atom name="HE1" type="protein-H1" charge="0.0684"/>
   <Atom name="HE2" type="protein-H1" charge="0.0684"/>
   <Atom name="HE3" type="protein-H1" charge="0.0684"/>
   <Atom name="C" type="protein-C" charge="0.5973"/>
   <Atom name="O" type="protein-O" charge="-0.5679"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="HG2"/>
   <Bond atomName1="CG" atomName2="HG3"/><Bond atomName1="CG" atomName2="SD"/><Bond atomName1="SD" atomName2="CE"/>
   <Bond atomName1="CE" atomName2="HE1"/><Bond atomName1="CE" atomName2="HE2"/><Bond atomName1="CE" atomName2="HE3"/>
   <Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="N"/><ExternalBond atomName="C"/>
  </Residue>
  <Residue name="PHE">
   <Atom name="N" type="protein-N" charge="-0.4157"/>
   <Atom name="H" type="protein-H" charge="0.2719"/>
   <Atom name="CA" type="protein-CX" charge="-0.0024"/>
   <Atom name="HA" type="protein-H1" charge="0.0978"/>
   <Atom name="CB" type="protein-CT" charge="-0.0343"/>
   <Atom name="HB2" type="protein-HC" charge="0.0295"/>
   <Atom name="HB3" type="protein-HC" charge="0.0295"/>
   <Atom name="CG" type="protein-CA" charge="0.0118"/>
   <Atom name="CD1" type="protein-CA" charge="-0.1256"/>
   <Atom name="HD1" type="protein-HA" charge="0.133"/>
   <Atom name="CE1" type="protein-CA" charge="-0.1704"/>
   <Atom name="HE1" type="protein-HA" charge="0.143"/>
   <Atom name="CZ" type="protein-CA" charge="-0.1072"/>
   <Atom name="HZ" type="protein-HA" charge="0.1297"/>
   <Atom name="CE2" type="protein-CA" charge="-0.1704"/>
   <Atom name="HE2" type="protein-HA" charge="0.143"/>
   <Atom name="CD2" type="protein-CA" charge="-0.1256"/>
   <Atom name="HD2" type="protein-HA" charge="0.133"/>
   <Atom name="C" type="protein-C" charge="0.5973"/>
   <Atom name="O" type="protein-O" charge="-0.5679"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="CD1"/>
   <Bond atomName1="CG" atomName2="CD2"/><Bond atomName1="CD1" atomName2="HD1"/><Bond atomName1="CD1" atomName2="CE1"/>
   <Bond atomName1="CE1" atomName2="HE1"/><Bond atomName1="CE1" atomName2="CZ"/><Bond atomName1="CZ" atomName2="HZ"/>
   <Bond atomName1="CZ" atomName2="CE2"/><Bond atomName1="CE2" atomName2="HE2"/><Bond atomName1="CE2" atomName2="CD2"/>
   <Bond atomName1="CD2" atomName2="HD2"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="N"/><ExternalBond atomName="C"/>
  </Residue>
  <Residue name="PRO">
   <Atom name="N" type="protein-N" charge="-0.2548"/>
   <Atom name="CD" type="protein-CT" charge="0.0192"/>
   <Atom name="HD2" type="protein-H1" charge="0.0391"/>
   <Atom name="HD3" type="protein-H1" charge="0.0391"/>
   <Atom name="CG" type="protein-CT" charge="0.0189"/>
   <Atom name="HG2" type="protein-HC" charge="0.0213"/>
   <Atom name="HG3" type="protein-HC" charge="0.0213"/>
   <Atom name="CB" type="protein-CT" charge="-0.007"/>
   <Atom name="HB2" type="protein-HC" charge="0.0253"/>
   <Atom name="HB3" type="protein-HC" charge="0.0253"/>
   <Atom name="CA" type="protein-CX" charge="-0.0266"/>
   <Atom name="HA" type="protein-H1" charge="0.0641"/>
   <Atom name="C" type="protein-C" charge="0.5896"/>
   <Atom name="O" type="protein-O" charge="-0.5748"/>
   <Bond atomName1="N" atomName2="CD"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CD" atomName2="HD2"/>
   <Bond atomName1="CD" atomName2="HD3"/><Bond atomName1="CD" atomName2="CG"/><Bond atomName1="CG" atomName2="HG2"/>
   <Bond atomName1="CG" atomName2="HG3"/><Bond atomName1="CG" atomName2="CB"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="C"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="N"/><ExternalBond atomName="C"/>
  </Residue>
  <Residue name="SER">
   <Atom name="N" type="protein-N" charge="-0.4157"/>
   <Atom name="H" type="protein-H" charge="0.2719"/>
   <Atom name="CA" type="protein-CX" charge="-0.0249"/>
   <Atom name="HA" type="protein-H1" charge="0.0843"/>
   <Atom name="CB" type="protein-2C" charge="0.2117"/>
   <Atom name="HB2" type="protein-H1" charge="0.0352"/>
   <Atom name="HB3" type="protein-H1" charge="0.0352"/>
   <Atom name="OG" type="protein-OH" charge="-0.6546"/>
   <Atom name="HG" type="protein-HO" charge="0.4275"/>
   <Atom name="C" type="protein-C" charge="0.5973"/>
   <Atom name="O" type="protein-O" charge="-0.5679"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="OG"/><Bond atomName1="OG" atomName2="HG"/>
   <Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="N"/><ExternalBond atomName="C"/>
  </Residue>
  <Residue name="THR">
   <Atom name="N" type="protein-N" charge="-0.4157"/>
   <Atom name="H" type="protein-H" charge="0.2719"/>
   <Atom name="CA" type="protein-CX" charge="-0.0389"/>
   <Atom name="HA" type="protein-H1" charge="0.1007"/>
   <Atom name="CB" type="protein-3C" charge="0.3654"/>
   <Atom name="HB" type="protein-H1" charge="0.0043"/>
   <Atom name="CG2" type="protein-CT" charge="-0.2438"/>
   <Atom name="HG21" type="protein-HC" charge="0.0642"/>
   <Atom name="HG22" type="protein-HC" charge="0.0642"/>
   <Atom name="HG23" type="protein-HC" charge="0.0642"/>
   <Atom name="OG1" type="protein-OH" charge="-0.6761"/>
   <Atom name="HG1" type="protein-HO" charge="0.4102"/>
   <Atom name="C" type="protein-C" charge="0.5973"/>
   <Atom name="O" type="protein-O" charge="-0.5679"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB"/>
   <Bond atomName1="CB" atomName2="CG2"/><Bond atomName1="CB" atomName2="OG1"/><Bond atomName1="CG2" atomName2="HG21"/>
   <Bond atomName1="CG2" atomName2="HG22"/><Bond atomName1="CG2" atomName2="HG23"/><Bond atomName1="OG1" atomName2="HG1"/>
   <Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="N"/><ExternalBond atomName="C"/>
  </Residue>
  <Residue name="TRP">
   <Atom name="N" type="protein-N" charge="-0.4157"/>
   <Atom name="H" type="protein-H" charge="0.2719"/>
   <Atom name="CA" type="protein-CX" charge="-0.0275"/>
   <Atom name="HA" type="protein-H1" charge="0.1123"/>
   <Atom name="CB" type="protein-CT" charge="-0.005"/>
   <Atom name="HB2" type="protein-HC" charge="0.0339"/>
   <Atom name="HB3" type="protein-HC" charge="0.0339"/>
   <Atom name="CG" type="protein-C*" charge="-0.1415"/>
   <Atom name="CD1" type="protein-CW" charge="-0.1638"/>
   <Atom name="HD1" type="protein-H4" charge="0.2062"/>
   <Atom name="NE1" type="protein-NA" charge="-0.3418"/>
   <Atom name="HE1" type="protein-H" charge="0.3412"/>
   <Atom name="CE2" type="protein-CN" charge="0.138"/>
   <Atom name="CZ2" type="protein-CA" charge="-0.2601"/>
   <Atom name="HZ2" type="protein-HA" charge="0.1572"/>
   <Atom name="CH2" type="protein-CA" charge="-0.1134"/>
   <Atom name="HH2" type="protein-HA" charge="0.1417"/>
   <Atom name="CZ3" type="protein-CA" charge="-0.1972"/>
   <Atom name="HZ3" type="protein-HA" charge="0.1447"/>
   <Atom name="CE3" type="protein-CA" charge="-0.2387"/>
   <Atom name="HE3" type="protein-HA" charge="0.17"/>
   <Atom name="CD2" type="protein-CB" charge="0.1243"/>
   <Atom name="C" type="protein-C" charge="0.5973"/>
   <Atom name="O" type="protein-O" charge="-0.5679"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="CD1"/>
   <Bond atomName1="CG" atomName2="CD2"/><Bond atomName1="CD1" atomName2="HD1"/><Bond atomName1="CD1" atomName2="NE1"/>
   <Bond atomName1="NE1" atomName2="HE1"/><Bond atomName1="NE1" atomName2="CE2"/><Bond atomName1="CE2" atomName2="CZ2"/>
   <Bond atomName1="CE2" atomName2="CD2"/><Bond atomName1="CZ2" atomName2="HZ2"/><Bond atomName1="CZ2" atomName2="CH2"/>
   <Bond atomName1="CH2" atomName2="HH2"/><Bond atomName1="CH2" atomName2="CZ3"/><Bond atomName1="CZ3" atomName2="HZ3"/>
   <Bond atomName1="CZ3" atomName2="CE3"/><Bond atomName1="CE3" atomName2="HE3"/><Bond atomName1="CE3" atomName2="CD2"/>
   <Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="N"/><ExternalBond atomName="C"/>
  </Residue>
  <Residue name="TYR">
   <Atom name="N" type="protein-N" charge="-0.4157"/>
   <Atom name="H" type="protein-H" charge="0.2719"/>
   <Atom name="CA" type="protein-CX" charge="-0.0014"/>
   <Atom name="HA" type="protein-H1" charge="0.0876"/>
   <Atom name="CB" type="protein-CT" charge="-0.0152"/>
   <Atom name="HB2" type="protein-HC" charge="0.0295"/>
   <Atom name="HB3" type="protein-HC" charge="0.0295"/>
   <Atom name="CG" type="protein-CA" charge="-0.0011"/>
   <Atom name="CD1" type="protein-CA" charge="-0.1906"/>
   <Atom name="HD1" type="protein-HA" charge="0.1699"/>
   <Atom name="CE1" type="protein-CA" charge="-0.2341"/>
   <Atom name="HE1" type="protein-HA" charge="0.1656"/>
   <Atom name="CZ" type="protein-C" charge="0.3226"/>
   <Atom name="OH" type="protein-OH" charge="-0.5579"/>
   <Atom name="HH" type="protein-HO" charge="0.3992"/>
   <Atom name="CE2" type="protein-CA" charge="-0.2341"/>
   <Atom name="HE2" type="protein-HA" charge="0.1656"/>
   <Atom name="CD2" type="protein-CA" charge="-0.1906"/>
   <Atom name="HD2" type="protein-HA" charge="0.1699"/>
   <Atom name="C" type="protein-C" charge="0.5973"/>
   <Atom name="O" type="protein-O" charge="-0.5679"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="CD1"/>
   <Bond atomName1="CG" atomName2="CD2"/><Bond atomName1="CD1" atomName2="HD1"/><Bond atomName1="CD1" atomName2="CE1"/>
   <Bond atomName1="CE1" atomName2="HE1"/><Bond atomName1="CE1" atomName2="CZ"/><Bond atomName1="CZ" atomName2="OH"/>
   <Bond atomName1="CZ" atomName2="CE2"/><Bond atomName1="OH" atomName2="HH"/><Bond atomName1="CE2" atomName2="HE2"/>
   <Bond atomName1="CE2" atomName2="CD2"/><Bond atomName1="CD2" atomName2="HD2"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="N"/><ExternalBond atomName="C"/>
  </Residue>
  <Residue name="VAL">
   <Atom name="N" type="protein-N" charge="-0.4157"/>
   <Atom name="H" type="protein-H" charge="0.2719"/>
   <Atom name="CA" type="protein-CX" charge="-0.0875"/>
   <Atom name="HA" type="protein-H1" charge="0.0969"/>
   <Atom name="CB" type="protein-3C" charge="0.2985"/>
   <Atom name="HB" type="protein-HC" charge="-0.0297"/>
   <Atom name="CG1" type="protein-CT" charge="-0.3192"/>
   <Atom name="HG11" type="protein-HC" charge="0.0791"/>
   <Atom name="HG12" type="protein-HC" charge="0.0791"/>
   <Atom name="HG13" type="protein-HC" charge="0.0791"/>
   <Atom name="CG2" type="protein-CT" charge="-0.3192"/>
   <Atom name="HG21" type="protein-HC" charge="0.0791"/>
   <Atom name="HG22" type="protein-HC" charge="0.0791"/>
   <Atom name="HG23" type="protein-HC" charge="0.0791"/>
   <Atom name="C" type="protein-C" charge="0.5973"/>
   <Atom name="O" type="protein-O" charge="-0.5679"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB"/>
   <Bond atomName1="CB" atomName2="CG1"/><Bond atomName1="CB" atomName2="CG2"/><Bond atomName1="CG1" atomName2="HG11"/>
   <Bond atomName1="CG1" atomName2="HG12"/><Bond atomName1="CG1" atomName2="HG13"/><Bond atomName1="CG2" atomName2="HG21"/>
   <Bond atomName1="CG2" atomName2="HG22"/><Bond atomName1="CG2" atomName2="HG23"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="N"/><ExternalBond atomName="C"/>
  </Residue>
  <Residue name="CALA">
   <Atom name="N" type="protein-N" charge="-0.3821"/>
   <Atom name="H" type="protein-H" charge="0.2681"/>
   <Atom name="CA" type="protein-CX" charge="-0.1747"/>
   <Atom name="HA" type="protein-H1" charge="0.1067"/>
   <Atom name="CB" type="protein-CT" charge="-0.2093"/>
   <Atom name="HB1" type="protein-HC" charge="0.0764"/>
   <Atom name="HB2" type="protein-HC" charge="0.0764"/>
   <Atom name="HB3" type="protein-HC" charge="0.0764"/>
   <Atom name="C" type="protein-C" charge="0.7731"/>
   <Atom name="O" type="protein-O2" charge="-0.8055"/>
   <Atom name="OXT" type="protein-O2" charge="-0.8055"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB1"/>
   <Bond atomName1="CB" atomName2="HB2"/><Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="C" atomName2="O"/>
   <Bond atomName1="C" atomName2="OXT"/>
   <ExternalBond atomName="N"/>
  </Residue>
  <Residue name="CARG">
   <Atom name="N" type="protein-N" charge="-0.3481"/>
   <Atom name="H" type="protein-H" charge="0.2764"/>
   <Atom name="CA" type="protein-CX" charge="-0.3068"/>
   <Atom name="HA" type="protein-H1" charge="0.1447"/>
   <Atom name="CB" type="protein-C8" charge="-0.0374"/>
   <Atom name="HB2" type="protein-HC" charge="0.0371"/>
   <Atom name="HB3" type="protein-HC" charge="0.0371"/>
   <Atom name="CG" type="protein-C8" charge="0.0744"/>
   <Atom name="HG2" type="protein-HC" charge="0.0185"/>
   <Atom name="HG3" type="protein-HC" charge="0.0185"/>
   <Atom name="CD" type="protein-C8" charge="0.1114"/>
   <Atom name="HD2" type="protein-H1" charge="0.0468"/>
   <Atom name="HD3" type="protein-H1" charge="0.0468"/>
   <Atom name="NE" type="protein-N2" charge="-0.5564"/>
   <Atom name="HE" type="protein-H" charge="0.3479"/>
   <Atom name="CZ" type="protein-CA" charge="0.8368"/>
   <Atom name="NH1" type="protein-N2" charge="-0.8737"/>
   <Atom name="HH11" type="protein-H" charge="0.4493"/>
   <Atom name="HH12" type="protein-H" charge="0.4493"/>
   <Atom name="NH2" type="protein-N2" charge="-0.8737"/>
   <Atom name="HH21" type="protein-H" charge="0.4493"/>
   <Atom name="HH22" type="protein-H" charge="0.4493"/>
   <Atom name="C" type="protein-C" charge="0.8557"/>
   <Atom name="O" type="protein-O2" charge="-0.8266"/>
   <Atom name="OXT" type="protein-O2" charge="-0.8266"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="HG2"/>
   <Bond atomName1="CG" atomName2="HG3"/><Bond atomName1="CG" atomName2="CD"/><Bond atomName1="CD" atomName2="HD2"/>
   <Bond atomName1="CD" atomName2="HD3"/><Bond atomName1="CD" atomName2="NE"/><Bond atomName1="NE" atomName2="HE"/>
   <Bond atomName1="NE" atomName2="CZ"/><Bond atomName1="CZ" atomName2="NH1"/><Bond atomName1="CZ" atomName2="NH2"/>
   <Bond atomName1="NH1" atomName2="HH11"/><Bond atomName1="NH1" atomName2="HH12"/><Bond atomName1="NH2" atomName2="HH21"/>
   <Bond atomName1="NH2" atomName2="HH22"/><Bond atomName1="C" atomName2="O"/><Bond atomName1="C" atomName2="OXT"/>
   <ExternalBond atomName="N"/>
  </Residue>
  <Residue name="CASN">
   <Atom name="N" type="protein-N" charge="-0.3821"/>
   <Atom name="H" type="protein-H" charge="0.2681"/>
   <Atom name="CA" type="protein-CX" charge="-0.208"/>
   <Atom name="HA" type="protein-H1" charge="0.1358"/>
   <Atom name="CB" type="protein-2C" charge="-0.2299"/>
   <Atom name="HB2" type="protein-HC" charge="0.1023"/>
   <Atom name="HB3" type="protein-HC" charge="0.1023"/>
   <Atom name="CG" type="protein-C" charge="0.7153"/>
   <Atom name="OD1" type="protein-O" charge="-0.601"/>
   <Atom name="ND2" type="protein-N" charge="-0.9084"/>
   <Atom name="HD21" type="protein-H" charge="0.415"/>
   <Atom name="HD22" type="protein-H" charge="0.415"/>
   <Atom name="C" type="protein-C" charge="0.805"/>
   <Atom name="O" type="protein-O2" charge="-0.8147"/>
   <Atom name="OXT" type="protein-O2" charge="-0.8147"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="OD1"/>
   <Bond atomName1="CG" atomName2="ND2"/><Bond atomName1="ND2" atomName2="HD21"/><Bond atomName1="ND2" atomName2="HD22"/>
   <Bond atomName1="C" atomName2="O"/><Bond atomName1="C" atomName2="OXT"/>
   <ExternalBond atomName="N"/>
  </Residue>
  <Residue name="CASP">
   <Atom name="N" type="protein-N" charge="-0.5192"/>
   <Atom name="H" type="protein-H" charge="0.3055"/>
   <Atom name="CA" type="protein-CX" charge="-0.1817"/>
   <Atom name="HA" type="protein-H1" charge="0.1046"/>
   <Atom name="CB" type="protein-2C" charge="-0.0677"/>
   <Atom name="HB2" type="protein-HC" charge="-0.0212"/>
   <Atom name="HB3" type="protein-HC" charge="-0.0212"/>
   <Atom name="CG" type="protein-CO" charge="0.8851"/>
   <Atom name="OD1" type="protein-O2" charge="-0.8162"/>
   <Atom name="OD2" type="protein-O2" charge="-0.8162"/>
   <Atom name="C" type="protein-C" charge="0.7256"/>
   <Atom name="O" type="protein-O2" charge="-0.7887"/>
   <Atom name="OXT" type="protein-O2" charge="-0.7887"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="OD1"/>
   <Bond atomName1="CG" atomName2="OD2"/><Bond atomName1="C" atomName2="O"/><Bond atomName1="C" atomName2="OXT"/>
   <ExternalBond atomName="N"/>
  </Residue>
  <Residue name="CCYS">
   <Atom name="N" type="protein-N" charge="-0.3821"/>
   <Atom name="H" type="protein-H" charge="0.2681"/>
   <Atom name="CA" type="protein-CX" charge="-0.1635"/>
   <Atom name="HA" type="protein-H1" charge="0.1396"/>
   <Atom name="CB" type="protein-2C" charge="-0.1996"/>
   <Atom name="HB2" type="protein-H1" charge="0.1437"/>
   <Atom name="HB3" type="protein-H1" charge="0.1437"/>
   <Atom name="SG" type="protein-SH" charge="-0.3102"/>
   <Atom name="HG" type="protein-HS" charge="0.2068"/>
   <Atom name="C" type="protein-C" charge="0.7497"/>
   <Atom name="O" type="protein-O2" charge="-0.7981"/>
   <Atom name="OXT" type="protein-O2" charge="-0.7981"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="SG"/><Bond atomName1="SG" atomName2="HG"/>
   <Bond atomName1="C" atomName2="O"/><Bond atomName1="C" atomName2="OXT"/>
   <ExternalBond atomName="N"/>
  </Residue>
  <Residue name="CCYX">
   <Atom name="N" type="protein-N" charge="-0.3821"/>
   <Atom name="H" type="protein-H" charge="0.2681"/>
   <Atom name="CA" type="protein-CX" charge="-0.1318"/>
   <Atom name="HA" type="protein-H1" charge="0.0938"/>
   <Atom name="CB" type="protein-2C" charge="-0.1943"/>
   <Atom name="HB2" type="protein-H1" charge="0.1228"/>
   <Atom name="HB3" type="protein-H1" charge="0.1228"/>
   <Atom name="SG" type="protein-S" charge="-0.0529"/>
   <Atom name="C" type="protein-C" charge="0.7618"/>
   <Atom name="O" type="protein-O2" charge="-0.8041"/>
   <Atom name="OXT" type="protein-O2" charge="-0.8041"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="SG"/><Bond atomName1="C" atomName2="O"/>
   <Bond atomName1="C" atomName2="OXT"/>
   <ExternalBond atomName="SG"/><ExternalBond atomName="N"/>
  </Residue>
  <Residue name="CGLN">
   <Atom name="N" type="protein-N" charge="-0.3821"/>
   <Atom name="H" type="protein-H" charge="0.2681"/>
   <Atom name="CA" type="protein-CX" charge="-0.2248"/>
   <Atom name="HA" type="protein-H1" charge="0.1232"/>
   <Atom name="CB" type="protein-2C" charge="-0.0664"/>
   <Atom name="HB2" type="protein-HC" charge="0.0452"/>
   <Atom name="HB3" type="protein-HC" charge="0.0452"/>
   <Atom name="CG" type="protein-2C" charge="-0.021"/>
   <Atom name="HG2" type="protein-HC" charge="0.0203"/>
   <Atom name="HG3" type="protein-HC" charge="0.0203"/>
   <Atom name="CD" type="protein-C" charge="0.7093"/>
   <Atom name="OE1" type="protein-O" charge="-0.6098"/>
   <Atom name="NE2" type="protein-N" charge="-0.9574"/>
   <Atom name="HE21" type="protein-H" charge="0.4304"/>
   <Atom name="HE22" type="protein-H" charge="0.4304"/>
   <Atom name="C" type="protein-C" charge="0.7775"/>
   <Atom name="O" type="protein-O2" charge="-0.8042"/>
   <Atom name="OXT" type="protein-O2" charge="-0.8042"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="HG2"/>
   <Bond atomName1="CG" atomName2="HG3"/><Bond atomName1="CG" atomName2="CD"/><Bond atomName1="CD" atomName2="OE1"/>
   <Bond atomName1="CD" atomName2="NE2"/><Bond atomName1="NE2" atomName2="HE21"/><Bond atomName1="NE2" atomName2="HE22"/>
   <Bond atomName1="C" atomName2="O"/><Bond atomName1="C" atomName2="OXT"/>
   <ExternalBond atomName="N"/>
  </Residue>
  <Residue name="CGLU">
   <Atom name="N" type="protein-N" charge="-0.5192"/>
   <Atom name="H" type="protein-H" charge="0.3055"/>
   <Atom name="CA" type="protein-CX" charge="-0.2059"/>
   <Atom name="HA" type="protein-H1" charge="0.1399"/>
   <Atom name="CB" type="protein-2C" charge="0.0071"/>
   <Atom name="HB2" type="protein-HC" charge="-0.0078"/>
   <Atom name="HB3" type="protein-HC" charge="-0.0078"/>
   <Atom name="CG" type="protein-2C" charge="0.0675"/>
   <Atom name="HG2" type="protein-HC" charge="-0.0548"/>
   <Atom name="HG3" type="protein-HC" charge="-0.0548"/>
   <Atom name="CD" type="protein-CO" charge="0.8183"/>
   <Atom name="OE1" type="protein-O2" charge="-0.822"/>
   <Atom name="OE2" type="protein-O2" charge="-0.822"/>
   <Atom name="C" type="protein-C" charge="0.742"/>
   <Atom name="O" type="protein-O2" charge="-0.793"/>
   <Atom name="OXT" type="protein-O2" charge="-0.793"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="HG2"/>
   <Bond atomName1="CG" atomName2="HG3"/><Bond atomName1="CG" atomName2="CD"/><Bond atomName1="CD" atomName2="OE1"/>
   <Bond atomName1="CD" atomName2="OE2"/><Bond atomName1="C" atomName2="O"/><Bond atomName1="C" atomName2="OXT"/>
   <ExternalBond atomName="N"/>
  </Residue>
  <Residue name="CGLY">
   <Atom name="N" type="protein-N" charge="-0.3821"/>
   <Atom name="H" type="protein-H" charge="0.2681"/>
   <Atom name="CA" type="protein-CX" charge="-0.2493"/>
   <Atom name="HA2" type="protein-H1" charge="0.1056"/>
   <Atom name="HA3" type="protein-H1" charge="0.1056"/>
   <Atom name="C" type="protein-C" charge="0.7231"/>
   <Atom name="O" type="protein-O2" charge="-0.7855"/>
   <Atom name="OXT" type="protein-O2" charge="-0.7855"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA2"/>
   <Bond atomName1="CA" atomName2="HA3"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="C" atomName2="O"/>
   <Bond atomName1="C" atomName2="OXT"/>
   <ExternalBond atomName="N"/>
  </Residue>
  <Residue name="CHID">
   <Atom name="N" type="protein-N" charge="-0.3821"/>
   <Atom name="H" type="protein-H" charge="0.2681"/>
   <Atom name="CA" type="protein-CX" charge="-0.1739"/>
   <Atom name="HA" type="protein-H1" charge="0.11"/>
   <Atom name="CB" type="protein-CT" charge="-0.1046"/>
   <Atom name="HB2" type="protein-HC" charge="0.0565"/>
   <Atom name="HB3" type="protein-HC" charge="0.0565"/>
   <Atom name="CG" type="protein-CC" charge="0.0293"/>
   <Atom name="ND1" type="protein-NA" charge="-0.3892"/>
   <Atom name="HD1" type="protein-H" charge="0.3755"/>
   <Atom name="CE1" type="protein-CR" charge="0.1925"/>
   <Atom name="HE1" type="protein-H5" charge="0.1418"/>
   <Atom name="NE2" type="protein-NB" charge="-0.5629"/>
   <Atom name="CD2" type="protein-CV" charge="0.1001"/>
   <Atom name="HD2" type="protein-H4" charge="0.1241"/>
   <Atom name="C" type="protein-C" charge="0.7615"/>
   <Atom name="O" type="protein-O2" charge="-0.8016"/>
   <Atom name="OXT" type="protein-O2" charge="-0.8016"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="ND1"/>
   <Bond atomName1="CG" atomName2="CD2"/><Bond atomName1="ND1" atomName2="HD1"/><Bond atomName1="ND1" atomName2="CE1"/>
   <Bond atomName1="CE1" atomName2="HE1"/><Bond atomName1="CE1" atomName2="NE2"/><Bond atomName1="NE2" atomName2="CD2"/>
   <Bond atomName1="CD2" atomName2="HD2"/><Bond atomName1="C" atomName2="O"/><Bond atomName1="C" atomName2="OXT"/>
   <ExternalBond atomName="N"/>
  </Residue>
  <Residue name="CHIE">
   <Atom name="N" type="protein-N" charge="-0.3821"/>
   <Atom name="H" type="protein-H" charge="0.2681"/>
   <Atom name="CA" type="protein-CX" charge="-0.2699"/>
   <Atom name="HA" type="protein-H1" charge="0.165"/>
   <Atom name="CB" type="protein-CT" charge="-0.1068"/>
   <Atom name="HB2" type="protein-HC" charge="0.062"/>
   <Atom name="HB3" type="protein-HC" charge="0.062"/>
   <Atom name="CG" type="protein-CC" charge="0.2724"/>
   <Atom name="ND1" type="protein-NB" charge="-0.5517"/>
   <Atom name="CE1" type="protein-CR" charge="0.1558"/>
   <Atom name="HE1" type="protein-H5" charge="0.1448"/>
   <Atom name="NE2" type="protein-NA" charge="-0.267"/>
   <Atom name="HE2" type="protein-H" charge="0.3319"/>
   <Atom name="CD2" type="protein-CW" charge="-0.2588"/>
   <Atom name="HD2" type="protein-H4" charge="0.1957"/>
   <Atom name="C" type="protein-C" charge="0.7916"/>
   <Atom name="O" type="protein-O2" charge="-0.8065"/>
   <Atom name="OXT" type="protein-O2" charge="-0.8065"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="ND1"/>
   <Bond atomName1="CG" atomName2="CD2"/><Bond atomName1="ND1" atomName2="CE1"/><Bond atomName1="CE1" atomName2="HE1"/>
   <Bond atomName1="CE1" atomName2="NE2"/><Bond atomName1="NE2" atomName2="HE2"/><Bond atomName1="NE2" atomName2="CD2"/>
   <Bond atomName1="CD2" atomName2="HD2"/><Bond atomName1="C" atomName2="O"/><Bond atomName1="C" atomName2="OXT"/>
   <ExternalBond atomName="N"/>
  </Residue>
  <Residue name="CHIP">
   <Atom name="N" type="protein-N" charge="-0.3481"/>
   <Atom name="H" type="protein-H" charge="0.2764"/>
   <Atom name="CA" type="protein-CX" charge="-0.1445"/>
   <Atom name="HA" type="protein-H1" charge="0.1115"/>
   <Atom name="CB" type="protein-CT" charge="-0.08"/>
   <Atom name="HB2" type="protein-HC" charge="0.0868"/>
   <Atom name="HB3" type="protein-HC" charge="0.0868"/>
   <Atom name="CG" type="protein-CC" charge="0.0298"/>
   <Atom name="ND1" type="protein-NA" charge="-0.1501"/>
   <Atom name="HD1" type="protein-H" charge="0.3883"/>
   <Atom name="CE1" type="protein-CR" charge="-0.0251"/>
   <Atom name="HE1" type="protein-H5" charge="0.2694"/>
   <Atom name="NE2" type="protein-NA" charge="-0.1683"/>
   <Atom name="HE2" type="protein-H" charge="0.3913"/>
   <Atom name="CD2" type="protein-CW" charge="-0.1256"/>
   <Atom name="HD2" type="protein-H4" charge="0.2336"/>
   <Atom name="C" type="protein-C" charge="0.8032"/>
   <Atom name="O" type="protein-O2" charge="-0.8177"/>
   <Atom name="OXT" type="protein-O2" charge="-0.8177"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="ND1"/>
   <Bond atomName1="CG" atomName2="CD2"/><Bond atomName1="ND1" atomName2="HD1"/><Bond atomName1="ND1" atomName2="CE1"/>
   <Bond atomName1="CE1" atomName2="HE1"/><Bond atomName1="CE1" atomName2="NE2"/><Bond atomName1="NE2" atomName2="HE2"/>
   <Bond atomName1="NE2" atomName2="CD2"/><Bond atomName1="CD2" atomName2="HD2"/><Bond atomName1="C" atomName2="O"/>
   <Bond atomName1="C" atomName2="OXT"/>
   <ExternalBond atomName="N"/>
  </Residue>
  <Residue name="CHYP">
   <Atom name="N" type="protein-N" charge="-0.2802"/>
   <Atom name="CD" type="protein-CT" charge="0.0778"/>
   <Atom name="HD22" type="protein-H1" charge="0.0331"/>
   <Atom name="HD23" type="protein-H1" charge="0.0331"/>
   <Atom name="CG" type="protein-CT" charge="0.081"/>
   <Atom name="HG" type="protein-H1" charge="0.0416"/>
   <Atom name="OD1" type="protein-OH" charge="-0.6134"/>
   <Atom name="HD1" type="protein-HO" charge="0.3851"/>
   <Atom name="CB" type="protein-CT" charge="0.0547"/>
   <Atom name="HB2" type="protein-HC" charge="0.0426"/>
   <Atom name="HB3" type="protein-HC" charge="0.0426"/>
   <Atom name="CA" type="protein-CX" charge="-0.0993"/>
   <Atom name="HA" type="protein-H1" charge="0.0776"/>
   <Atom name="C" type="protein-C" charge="0.6631"/>
   <Atom name="O" type="protein-O2" charge="-0.7697"/>
   <Atom name="OXT" type="protein-O2" charge="-0.7697"/>
   <Bond atomName1="N" atomName2="CD"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CD" atomName2="HD22"/>
   <Bond atomName1="CD" atomName2="HD23"/><Bond atomName1="CD" atomName2="CG"/><Bond atomName1="CG" atomName2="HG"/>
   <Bond atomName1="CG" atomName2="OD1"/><Bond atomName1="CG" atomName2="CB"/><Bond atomName1="OD1" atomName2="HD1"/>
   <Bond atomName1="CB" atomName2="HB2"/><Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CA"/>
   <Bond atomName1="CA" atomName2="HA"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="C" atomName2="O"/>
   <Bond atomName1="C" atomName2="OXT"/>
   <ExternalBond atomName="N"/>
  </Residue>
  <Residue name="CILE">
   <Atom name="N" type="protein-N" charge="-0.3821"/>
   <Atom name="H" type="protein-H" charge="0.2681"/>
   <Atom name="CA" type="protein-CX" charge="-0.31"/>
   <Atom name="HA" type="protein-H1" charge="0.1375"/>
   <Atom name="CB" type="protein-3C" charge="0.0363"/>
   <Atom name="HB" type="protein-HC" charge="0.0766"/>
   <Atom name="CG2" type="protein-CT" charge="-0.3498"/>
   <Atom name="HG21" type="protein-HC" charge="0.1021"/>
   <Atom name="HG22" type="protein-HC" charge="0.1021"/>
   <Atom name="HG23" type="protein-HC" charge="0.1021"/>
   <Atom name="CG1" type="protein-2C" charge="-0.0323"/>
   <Atom name="HG12" type="protein-HC" charge="0.0321"/>
   <Atom name="HG13" type="protein-HC" charge="0.0321"/>
   <Atom name="CD1" type="protein-CT" charge="-0.0699"/>
   <Atom name="HD11" type="protein-HC" charge="0.0196"/>
   <Atom name="HD12" type="protein-HC" charge="0.0196"/>
   <Atom name="HD13" type="protein-HC" charge="0.0196"/>
   <Atom name="C" type="protein-C" charge="0.8343"/>
   <Atom name="O" type="protein-O2" charge="-0.819"/>
   <Atom name="OXT" type="protein-O2" charge="-0.819"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB"/>
   <Bond atomName1="CB" atomName2="CG2"/><Bond atomName1="CB" atomName2="CG1"/><Bond atomName1="CG2" atomName2="HG21"/>
   <Bond atomName1="CG2" atomName2="HG22"/><Bond atomName1="CG2" atomName2="HG23"/><Bond atomName1="CG1" atomName2="HG12"/>
   <Bond atomName1="CG1" atomName2="HG13"/><Bond atomName1="CG1" atomName2="CD1"/><Bond atomName1="CD1" atomName2="HD11"/>
   <Bond atomName1="CD1" atomName2="HD12"/><Bond atomName1="CD1" atomName2="HD13"/><Bond atomName1="C" atomName2="O"/>
   <Bond atomName1="C" atomName2="OXT"/>
   <ExternalBond atomName="N"/>
  </Residue>
  <Residue name="CLEU">
   <Atom name="N" type="protein-N" charge="-0.3821"/>
   <Atom name="H" type="protein-H" charge="0.2681"/>
   <Atom name="CA" type="protein-CX" charge="-0.2847"/>
   <Atom name="HA" type="protein-H1" charge="0.1346"/>
   <Atom name="CB" type="protein-2C" charge="-0.2469"/>
   <Atom name="HB2" type="protein-HC" charge="0.0974"/>
   <Atom name="HB3" type="protein-HC" charge="0.0974"/>
   <Atom name="CG" type="protein-3C" charge="0.3706"/>
   <Atom name="HG" type="protein-HC" charge="-0.0374"/>
   <Atom name="CD1" type="protein-CT" charge="-0.4163"/>
   <Atom name="HD11" type="protein-HC" charge="0.1038"/>
   <Atom name="HD12" type="protein-HC" charge="0.1038"/>
   <Atom name="HD13" type="protein-HC" charge="0.1038"/>
   <Atom name="CD2" type="protein-CT" charge="-0.4163"/>
   <Atom name="HD21" type="protein-HC" charge="0.1038"/>
   <Atom name="HD22" type="protein-HC" charge="0.1038"/>
   <Atom name="HD23" type="protein-HC" charge="0.1038"/>
   <Atom name="C" type="protein-C" charge="0.8326"/>
   <Atom name="O" type="protein-O2" charge="-0.8199"/>
   <Atom name="OXT" type="protein-O2" charge="-0.8199"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="HG"/>
   <Bond atomName1="CG" atomName2="CD1"/><Bond atomName1="CG" atomName2="CD2"/><Bond atomName1="CD1" atomName2="HD11"/>
   <Bond atomName1="CD1" atomName2="HD12"/><Bond atomName1="CD1" atomName2="HD13"/><Bond atomName1="CD2" atomName2="HD21"/>
   <Bond atomName1="CD2" atomName2="HD22"/><Bond atomName1="CD2" atomName2="HD23"/><Bond atomName1="C" atomName2="O"/>
   <Bond atomName1="C" atomName2="OXT"/>
   <ExternalBond atomName="N"/>
  </Residue>
  <Residue name="CLYS">
   <Atom name="N" type="protein-N" charge="-0.3481"/>
   <Atom name="H" type="protein-H" charge="0.2764"/>
   <Atom name="CA" type="protein-CX" charge="-0.2903"/>
   <Atom name="HA" type="protein-H1" charge="0.1438"/>
   <Atom name="CB" type="protein-C8" charge="-0.0538"/>
   <Atom name="HB2" type="protein-HC" charge="0.0482"/>
   <Atom name="HB3" type="protein-HC" charge="0.0482"/>
   <Atom name="CG" type="protein-C8" charge="0.0227"/>
   <Atom name="HG2" type="protein-HC" charge="0.0134"/>
   <Atom name="HG3" type="protein-HC" charge="0.0134"/>
   <Atom name="CD" type="protein-C8" charge="-0.0392"/>
   <Atom name="HD2" type="protein-HC" charge="0.0611"/>
   <Atom name="HD3" type="protein-HC" charge="0.0611"/>
   <Atom name="CE" type="protein-C8" charge="-0.0176"/>
   <Atom name="HE2" type="protein-HP" charge="0.1121"/>
   <Atom name="HE3" type="protein-HP" charge="0.1121"/>
   <Atom name="NZ" type="protein-N3" charge="-0.3741"/>
   <Atom name="HZ1" type="protein-H" charge="0.3374"/>
   <Atom name="HZ2" type="protein-H" charge="0.3374"/>
   <Atom name="HZ3" type="protein-H" charge="0.3374"/>
   <Atom name="C" type="protein-C" charge="0.8488"/>
   <Atom name="O" type="protein-O2" charge="-0.8252"/>
   <Atom name="OXT" type="protein-O2" charge="-0.8252"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="HG2"/>
   <Bond atomName1="CG" atomName2="HG3"/><Bond atomName1="CG" atomName2="CD"/><Bond atomName1="CD" atomName2="HD2"/>
   <Bond atomName1="CD" atomName2="HD3"/><Bond atomName1="CD" atomName2="CE"/><Bond atomName1="CE" atomName2="HE2"/>
   <Bond atomName1="CE" atomName2="HE3"/><Bond atomName1="CE" atomName2="NZ"/><Bond atomName1="NZ" atomName2="HZ1"/>
   <Bond atomName1="NZ" atomName2="HZ2"/><Bond atomName1="NZ" atomName2="HZ3"/><Bond atomName1="C" atomName2="O"/>
   <Bond atomName1="C" atomName2="OXT"/>
   <ExternalBond atomName="N"/>
  </Residue>
  <Residue name="CMET">
   <Atom name="N" type="protein-N" charge="-0.3821"/>
   <Atom name="H" type="protein-H" charge="0.2681"/>
   <Atom name="CA" type="protein-CX" charge="-0.2597"/>
   <Atom name="HA" type="protein-H1" charge="0.1277"/>
   <Atom name="CB" type="protein-2C" charge="-0.0236"/>
   <Atom name="HB2" type="protein-HC" charge="0.048"/>
   <Atom name="HB3" type="protein-HC" charge="0.048"/>
   <Atom name="CG" type="protein-2C" charge="0.0492"/>
   <Atom name="HG2" type="protein-H1" charge="0.0317"/>
   <Atom name="HG3" type="protein-H1" charge="0.0317"/>
   <Atom name="SD" type="protein-S" charge="-0.2692"/>
   <Atom name="CE" type="protein-CT" charge="-0.0376"/>
   <Atom name="HE1" type="protein-H1" charge="0.0625"/>
   <Atom name="HE2" type="protein-H1" charge="0.0625"/>
   <Atom name="HE3" type="protein-H1" charge="0.0625"/>
   <Atom name="C" type="protein-C" charge="0.8013"/>
   <Atom name="O" type="protein-O2" charge="-0.8105"/>
   <Atom name="OXT" type="protein-O2" charge="-0.8105"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="HG2"/>
   <Bond atomName1="CG" atomName2="HG3"/><Bond atomName1="CG" atomName2="SD"/><Bond atomName1="SD" atomName2="CE"/>
   <Bond atomName1="CE" atomName2="HE1"/><Bond atomName1="CE" atomName2="HE2"/><Bond atomName1="CE" atomName2="HE3"/>
   <Bond atomName1="C" atomName2="O"/><Bond atomName1="C" atomName2="OXT"/>
   <ExternalBond atomName="N"/>
  </Residue>
  <Residue name="CPHE">
   <Atom name="N" type="protein-N" charge="-0.3821"/>
   <Atom name="H" type="protein-H" charge="0.2681"/>
   <Atom name="CA" type="protein-CX" charge="-0.1825"/>
   <Atom name="HA" type="protein-H1" charge="0.1098"/>
   <Atom name="CB" type="protein-CT" charge="-0.0959"/>
   <Atom name="HB2" type="protein-HC" charge="0.0443"/>
   <Atom name="HB3" type="protein-HC" charge="0.0443"/>
   <Atom name="CG" type="protein-CA" charge="0.0552"/>
   <Atom name="CD1" type="protein-CA" charge="-0.13"/>
   <Atom name="HD1" type="protein-HA" charge="0.1408"/>
   <Atom name="CE1" type="protein-CA" charge="-0.1847"/>
   <Atom name="HE1" type="protein-HA" charge="0.1461"/>
   <Atom name="CZ" type="protein-CA" charge="-0.0944"/>
   <Atom name="HZ" type="protein-HA" charge="0.128"/>
   <Atom name="CE2" type="protein-CA" charge="-0.1847"/>
   <Atom name="HE2" type="protein-HA" charge="0.1461"/>
   <Atom name="CD2" type="protein-CA" charge="-0.13"/>
   <Atom name="HD2" type="protein-HA" charge="0.1408"/>
   <Atom name="C" type="protein-C" charge="0.766"/>
   <Atom name="O" type="protein-O2" charge="-0.8026"/>
   <Atom name="OXT" type="protein-O2" charge="-0.8026"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="CD1"/>
   <Bond atomName1="CG" atomName2="CD2"/><Bond atomName1="CD1" atomName2="HD1"/><Bond atomName1="CD1" atomName2="CE1"/>
   <Bond atomName1="CE1" atomName2="HE1"/><Bond atomName1="CE1" atomName2="CZ"/><Bond atomName1="CZ" atomName2="HZ"/>
   <Bond atomName1="CZ" atomName2="CE2"/><Bond atomName1="CE2" atomName2="HE2"/><Bond atomName1="CE2" atomName2="CD2"/>
   <Bond atomName1="CD2" atomName2="HD2"/><Bond atomName1="C" atomName2="O"/><Bond atomName1="C" atomName2="OXT"/>
   <ExternalBond atomName="N"/>
  </Residue>
  <Residue name="CPRO">
   <Atom name="N" type="protein-N" charge="-0.2802"/>
   <Atom name="CD" type="protein-CT" charge="0.0434"/>
   <Atom name="HD2" type="protein-H1" charge="0.0331"/>
   <Atom name="HD3" type="protein-H1" charge="0.0331"/>
   <Atom name="CG" type="protein-CT" charge="0.0466"/>
   <Atom name="HG2" type="protein-HC" charge="0.0172"/>
   <Atom name="HG3" type="protein-HC" charge="0.0172"/>
   <Atom name="CB" type="protein-CT" charge="-0.0543"/>
   <Atom name="HB2" type="protein-HC" charge="0.0381"/>
   <Atom name="HB3" type="protein-HC" charge="0.0381"/>
   <Atom name="CA" type="protein-CX" charge="-0.1336"/>
   <Atom name="HA" type="protein-H1" charge="0.0776"/>
   <Atom name="C" type="protein-C" charge="0.6631"/>
   <Atom name="O" type="protein-O2" charge="-0.7697"/>
   <Atom name="OXT" type="protein-O2" charge="-0.7697"/>
   <Bond atomName1="N" atomName2="CD"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CD" atomName2="HD2"/>
   <Bond atomName1="CD" atomName2="HD3"/><Bond atomName1="CD" atomName2="CG"/><Bond atomName1="CG" atomName2="HG2"/>
   <Bond atomName1="CG" atomName2="HG3"/><Bond atomName1="CG" atomName2="CB"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="C"/><Bond atomName1="C" atomName2="O"/><Bond atomName1="C" atomName2="OXT"/>
   <ExternalBond atomName="N"/>
  </Residue>
  <Residue name="CSER">
   <Atom name="N" type="protein-N" charge="-0.3821"/>
   <Atom name="H" type="protein-H" charge="0.2681"/>
   <Atom name="CA" type="protein-CX" charge="-0.2722"/>
   <Atom name="HA" type="protein-H1" charge="0.1304"/>
   <Atom name="CB" type="protein-2C" charge="0.1123"/>
   <Atom name="HB2" type="protein-H1" charge="0.0813"/>
   <Atom name="HB3" type="protein-H1" charge="0.0813"/>
   <Atom name="OG" type="protein-OH" charge="-0.6514"/>
   <Atom name="HG" type="protein-HO" charge="0.4474"/>
   <Atom name="C" type="protein-C" charge="0.8113"/>
   <Atom name="O" type="protein-O2" charge="-0.8132"/>
   <Atom name="OXT" type="protein-O2" charge="-0.8132"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="OG"/><Bond atomName1="OG" atomName2="HG"/>
   <Bond atomName1="C" atomName2="O"/><Bond atomName1="C" atomName2="OXT"/>
   <ExternalBond atomName="N"/>
  </Residue>
  <Residue name="CTHR">
   <Atom name="N" type="protein-N" charge="-0.3821"/>
   <Atom name="H" type="protein-H" charge="0.2681"/>
   <Atom name="CA" type="protein-CX" charge="-0.242"/>
   <Atom name="HA" type="protein-H1" charge="0.1207"/>
   <Atom name="CB" type="protein-3C" charge="0.3025"/>
   <Atom name="HB" type="protein-H1" charge="0.0078"/>
   <Atom name="CG2" type="protein-CT" charge="-0.1853"/>
   <Atom name="HG21" type="protein-HC" charge="0.0586"/>
   <Atom name="HG22" type="protein-HC" charge="0.0586"/>
   <Atom name="HG23" type="protein-HC" charge="0.0586"/>
   <Atom name="OG1" type="protein-OH" charge="-0.6496"/>
   <Atom name="HG1" type="protein-HO" charge="0.4119"/>
   <Atom name="C" type="protein-C" charge="0.781"/>
   <Atom name="O" type="protein-O2" charge="-0.8044"/>
   <Atom name="OXT" type="protein-O2" charge="-0.8044"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB"/>
   <Bond atomName1="CB" atomName2="CG2"/><Bond atomName1="CB" atomName2="OG1"/><Bond atomName1="CG2" atomName2="HG21"/>
   <Bond atomName1="CG2" atomName2="HG22"/><Bond atomName1="CG2" atomName2="HG23"/><Bond atomName1="OG1" atomName2="HG1"/>
   <Bond atomName1="C" atomName2="O"/><Bond atomName1="C" atomName2="OXT"/>
   <ExternalBond atomName="N"/>
  </Residue>
  <Residue name="CTRP">
   <Atom name="N" type="protein-N" charge="-0.3821"/>
   <Atom name="H" type="protein-H" charge="0.2681"/>
   <Atom name="CA" type="protein-CX" charge="-0.2084"/>
   <Atom name="HA" type="protein-H1" charge="0.1272"/>
   <Atom name="CB" type="protein-CT" charge="-0.0742"/>
   <Atom name="HB2" type="protein-HC" charge="0.0497"/>
   <Atom name="HB3" type="protein-HC" charge="0.0497"/>
   <Atom name="CG" type="protein-C*" charge="-0.0796"/>
   <Atom name="CD1" type="protein-CW" charge="-0.1808"/>
   <Atom name="HD1" type="protein-H4" charge="0.2043"/>
   <Atom name="NE1" type="protein-NA" charge="-0.3316"/>
   <Atom name="HE1" type="protein-H" charge="0.3413"/>
   <Atom name="CE2" type="protein-CN" charge="0.1222"/>
   <Atom name="CZ2" type="protein-CA" charge="-0.2594"/>
   <Atom name="HZ2" type="protein-HA" charge="0.1567"/>
   <Atom name="CH2" type="protein-CA" charge="-0.102"/>
   <Atom name="HH2" type="protein-HA" charge="0.1401"/>
   <Atom name="CZ3" type="protein-CA" charge="-0.2287"/>
   <Atom name="HZ3" type="protein-HA" charge="0.1507"/>
   <Atom name="CE3" type="protein-CA" charge="-0.1837"/>
   <Atom name="HE3" type="protein-HA" charge="0.1491"/>
   <Atom name="CD2" type="protein-CB" charge="0.1078"/>
   <Atom name="C" type="protein-C" charge="0.7658"/>
   <Atom name="O" type="protein-O2" charge="-0.8011"/>
   <Atom name="OXT" type="protein-O2" charge="-0.8011"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="CD1"/>
   <Bond atomName1="CG" atomName2="CD2"/><Bond atomName1="CD1" atomName2="HD1"/><Bond atomName1="CD1" atomName2="NE1"/>
   <Bond atomName1="NE1" atomName2="HE1"/><Bond atomName1="NE1" atomName2="CE2"/><Bond atomName1="CE2" atomName2="CZ2"/>
   <Bond atomName1="CE2" atomName2="CD2"/><Bond atomName1="CZ2" atomName2="HZ2"/><Bond atomName1="CZ2" atomName2="CH2"/>
   <Bond atomName1="CH2" atomName2="HH2"/><Bond atomName1="CH2" atomName2="CZ3"/><Bond atomName1="CZ3" atomName2="HZ3"/>
   <Bond atomName1="CZ3" atomName2="CE3"/><Bond atomName1="CE3" atomName2="HE3"/><Bond atomName1="CE3" atomName2="CD2"/>
   <Bond atomName1="C" atomName2="O"/><Bond atomName1="C" atomName2="OXT"/>
   <ExternalBond atomName="N"/>
  </Residue>
  <Residue name="CTYR">
   <Atom name="N" type="protein-N" charge="-0.3821"/>
   <Atom name="H" type="protein-H" charge="0.2681"/>
   <Atom name="CA" type="protein-CX" charge="-0.2015"/>
   <Atom name="HA" type="protein-H1" charge="0.1092"/>
   <Atom name="CB" type="protein-CT" charge="-0.0752"/>
   <Atom name="HB2" type="protein-HC" charge="0.049"/>
   <Atom name="HB3" type="protein-HC" charge="0.049"/>
   <Atom name="CG" type="protein-CA" charge="0.0243"/>
   <Atom name="CD1" type="protein-CA" charge="-0.1922"/>
   <Atom name="HD1" type="protein-HA" charge="0.178"/>
   <Atom name="CE1" type="protein-CA" charge="-0.2458"/>
   <Atom name="HE1" type="protein-HA" charge="0.1673"/>
   <Atom name="CZ" type="protein-C" charge="0.3395"/>
   <Atom name="OH" type="protein-OH" charge="-0.5643"/>
   <Atom name="HH" type="protein-HO" charge="0.4017"/>
   <Atom name="CE2" type="protein-CA" charge="-0.2458"/>
   <Atom name="HE2" type="protein-HA" charge="0.1673"/>
   <Atom name="CD2" type="protein-CA" charge="-0.1922"/>
   <Atom name="HD2" type="protein-HA" charge="0.178"/>
   <Atom name="C" type="protein-C" charge="0.7817"/>
   <Atom name="O" type="protein-O2" charge="-0.807"/>
   <Atom name="OXT" type="protein-O2" charge="-0.807"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="CD1"/>
   <Bond atomName1="CG" atomName2="CD2"/><Bond atomName1="CD1" atomName2="HD1"/><Bond atomName1="CD1" atomName2="CE1"/>
   <Bond atomName1="CE1" atomName2="HE1"/><Bond atomName1="CE1" atomName2="CZ"/><Bond atomName1="CZ" atomName2="OH"/>
   <Bond atomName1="CZ" atomName2="CE2"/><Bond atomName1="OH" atomName2="HH"/><Bond atomName1="CE2" atomName2="HE2"/>
   <Bond atomName1="CE2" atomName2="CD2"/><Bond atomName1="CD2" atomName2="HD2"/><Bond atomName1="C" atomName2="O"/>
   <Bond atomName1="C" atomName2="OXT"/>
   <ExternalBond atomName="N"/>
  </Residue>
  <Residue name="CVAL">
   <Atom name="N" type="protein-N" charge="-0.3821"/>
   <Atom name="H" type="protein-H" charge="0.2681"/>
   <Atom name="CA" type="protein-CX" charge="-0.3438"/>
   <Atom name="HA" type="protein-H1" charge="0.1438"/>
   <Atom name="CB" type="protein-3C" charge="0.194"/>
   <Atom name="HB" type="protein-HC" charge="0.0308"/>
   <Atom name="CG1" type="protein-CT" charge="-0.3064"/>
   <Atom name="HG11" type="protein-HC" charge="0.0836"/>
   <Atom name="HG12" type="protein-HC" charge="0.0836"/>
   <Atom name="HG13" type="protein-HC" charge="0.0836"/>
   <Atom name="CG2" type="protein-CT" charge="-0.3064"/>
   <Atom name="HG21" type="protein-HC" charge="0.0836"/>
   <Atom name="HG22" type="protein-HC" charge="0.0836"/>
   <Atom name="HG23" type="protein-HC" charge="0.0836"/>
   <Atom name="C" type="protein-C" charge="0.835"/>
   <Atom name="O" type="protein-O2" charge="-0.8173"/>
   <Atom name="OXT" type="protein-O2" charge="-0.8173"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/><Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB"/>
   <Bond atomName1="CB" atomName2="CG1"/><Bond atomName1="CB" atomName2="CG2"/><Bond atomName1="CG1" atomName2="HG11"/>
   <Bond atomName1="CG1" atomName2="HG12"/><Bond atomName1="CG1" atomName2="HG13"/><Bond atomName1="CG2" atomName2="HG21"/>
   <Bond atomName1="CG2" atomName2="HG22"/><Bond atomName1="CG2" atomName2="HG23"/><Bond atomName1="C" atomName2="O"/>
   <Bond atomName1="C" atomName2="OXT"/>
   <ExternalBond atomName="N"/>
  </Residue>
  <Residue name="NHE">
   <Atom name="N" type="protein-N" charge="-0.463"/>
   <Atom name="HN1" type="protein-H" charge="0.2315"/>
   <Atom name="HN2" type="protein-H" charge="0.2315"/>
   <Bond atomName1="N" atomName2="HN1"/><Bond atomName1="N" atomName2="HN2"/>
   <ExternalBond atomName="N"/>
  </Residue>
  <Residue name="NME">
   <Atom name="N" type="protein-N" charge="-0.4157"/>
   <Atom name="H" type="protein-H" charge="0.2719"/>
   <Atom name="CH3" type="protein-CT" charge="-0.149"/>
   <Atom name="HH31" type="protein-H1" charge="0.0976"/>
   <Atom name="HH32" type="protein-H1" charge="0.0976"/>
   <Atom name="HH33" type="protein-H1" charge="0.0976"/>
   <Bond atomName1="N" atomName2="H"/><Bond atomName1="N" atomName2="CH3"/><Bond atomName1="CH3" atomName2="HH31"/>
   <Bond atomName1="CH3" atomName2="HH32"/><Bond atomName1="CH3" atomName2="HH33"/>
   <ExternalBond atomName="N"/>
  </Residue>
  <Residue name="ACE">
   <Atom name="HH31" type="protein-HC" charge="0.1123"/>
   <Atom name="CH3" type="protein-CT" charge="-0.3662"/>
   <Atom name="HH32" type="protein-HC" charge="0.1123"/>
   <Atom name="HH33" type="protein-HC" charge="0.1123"/>
   <Atom name="C" type="protein-C" charge="0.5972"/>
   <Atom name="O" type="protein-O" charge="-0.5679"/>
   <Bond atomName1="HH31" atomName2="CH3"/><Bond atomName1="CH3" atomName2="HH32"/><Bond atomName1="CH3" atomName2="HH33"/>
   <Bond atomName1="CH3" atomName2="C"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="C"/>
  </Residue>
  <Residue name="NALA">
   <Atom name="N" type="protein-N3" charge="0.1414"/>
   <Atom name="H1" type="protein-H" charge="0.1997"/>
   <Atom name="H2" type="protein-H" charge="0.1997"/>
   <Atom name="H3" type="protein-H" charge="0.1997"/>
   <Atom name="CA" type="protein-CX" charge="0.0962"/>
   <Atom name="HA" type="protein-HP" charge="0.0889"/>
   <Atom name="CB" type="protein-CT" charge="-0.0597"/>
   <Atom name="HB1" type="protein-HC" charge="0.03"/>
   <Atom name="HB2" type="protein-HC" charge="0.03"/>
   <Atom name="HB3" type="protein-HC" charge="0.03"/>
   <Atom name="C" type="protein-C" charge="0.6163"/>
   <Atom name="O" type="protein-O" charge="-0.5722"/>
   <Bond atomName1="N" atomName2="H1"/><Bond atomName1="N" atomName2="H2"/><Bond atomName1="N" atomName2="H3"/>
   <Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/><Bond atomName1="CA" atomName2="CB"/>
   <Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB1"/><Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="C"/>
  </Residue>
  <Residue name="NARG">
   <Atom name="N" type="protein-N3" charge="0.1305"/>
   <Atom name="H1" type="protein-H" charge="0.2083"/>
   <Atom name="H2" type="protein-H" charge="0.2083"/>
   <Atom name="H3" type="protein-H" charge="0.2083"/>
   <Atom name="CA" type="protein-CX" charge="-0.0223"/>
   <Atom name="HA" type="protein-HP" charge="0.1242"/>
   <Atom name="CB" type="protein-C8" charge="0.0118"/>
   <Atom name="HB2" type="protein-HC" charge="0.0226"/>
   <Atom name="HB3" type="protein-HC" charge="0.0226"/>
   <Atom name="CG" type="protein-C8" charge="0.0236"/>
   <Atom name="HG2" type="protein-HC" charge="0.0309"/>
   <Atom name="HG3" type="protein-HC" charge="0.0309"/>
   <Atom name="CD" type="protein-C8" charge="0.0935"/>
   <Atom name="HD2" type="protein-H1" charge="0.0527"/>
   <Atom name="HD3" type="protein-H1" charge="0.0527"/>
   <Atom name="NE" type="protein-N2" charge="-0.565"/>
   <Atom name="HE" type="protein-H" charge="0.3592"/>
   <Atom name="CZ" type="protein-CA" charge="0.8281"/>
   <Atom name="NH1" type="protein-N2" charge="-0.8693"/>
   <Atom name="HH11" type="protein-H" charge="0.4494"/>
   <Atom name="HH12" type="protein-H" charge="0.4494"/>
   <Atom name="NH2" type="protein-N2" charge="-0.8693"/>
   <Atom name="HH21" type="protein-H" charge="0.4494"/>
   <Atom name="HH22" type="protein-H" charge="0.4494"/>
   <Atom name="C" type="protein-C" charge="0.7214"/>
   <Atom name="O" type="protein-O" charge="-0.6013"/>
   <Bond atomName1="N" atomName2="H1"/><Bond atomName1="N" atomName2="H2"/><Bond atomName1="N" atomName2="H3"/>
   <Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/><Bond atomName1="CA" atomName2="CB"/>
   <Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/><Bond atomName1="CB" atomName2="HB3"/>
   <Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="HG2"/><Bond atomName1="CG" atomName2="HG3"/>
   <Bond atomName1="CG" atomName2="CD"/><Bond atomName1="CD" atomName2="HD2"/><Bond atomName1="CD" atomName2="HD3"/>
   <Bond atomName1="CD" atomName2="NE"/><Bond atomName1="NE" atomName2="HE"/><Bond atomName1="NE" atomName2="CZ"/>
   <Bond atomName1="CZ" atomName2="NH1"/><Bond atomName1="CZ" atomName2="NH2"/><Bond atomName1="NH1" atomName2="HH11"/>
   <Bond atomName1="NH1" atomName2="HH12"/><Bond atomName1="NH2" atomName2="HH21"/><Bond atomName1="NH2" atomName2="HH22"/>
   <Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="C"/>
  </Residue>
  <Residue name="NASN">
   <Atom name="N" type="protein-N3" charge="0.1801"/>
   <Atom name="H1" type="protein-H" charge="0.1921"/>
   <Atom name="H2" type="protein-H" charge="0.1921"/>
   <Atom name="H3" type="protein-H" charge="0.1921"/>
   <Atom name="CA" type="protein-CX" charge="0.0368"/>
   <Atom name="HA" type="protein-HP" charge="0.1231"/>
   <Atom name="CB" type="protein-2C" charge="-0.0283"/>
   <Atom name="HB2" type="protein-HC" charge="0.0515"/>
   <Atom name="HB3" type="protein-HC" charge="0.0515"/>
   <Atom name="CG" type="protein-C" charge="0.5833"/>
   <Atom name="OD1" type="protein-O" charge="-0.5744"/>
   <Atom name="ND2" type="protein-N" charge="-0.8634"/>
   <Atom name="HD21" type="protein-H" charge="0.4097"/>
   <Atom name="HD22" type="protein-H" charge="0.4097"/>
   <Atom name="C" type="protein-C" charge="0.6163"/>
   <Atom name="O" type="protein-O" charge="-0.5722"/>
   <Bond atomName1="N" atomName2="H1"/><Bond atomName1="N" atomName2="H2"/><Bond atomName1="N" atomName2="H3"/>
   <Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/><Bond atomName1="CA" atomName2="CB"/>
   <Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/><Bond atomName1="CB" atomName2="HB3"/>
   <Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="OD1"/><Bond atomName1="CG" atomName2="ND2"/>
   <Bond atomName1="ND2" atomName2="HD21"/><Bond atomName1="ND2" atomName2="HD22"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="C"/>
  </Residue>
  <Residue name="NASP">
   <Atom name="N" type="protein-N3" charge="0.0782"/>
   <Atom name="H1" type="protein-H" charge="0.22"/>
   <Atom name="H2" type="protein-H" charge="0.22"/>
   <Atom name="H3" type="protein-H" charge="0.22"/>
   <Atom name="CA" type="protein-CX" charge="0.0292"/>
   <Atom name="HA" type="protein-HP" charge="0.1141"/>
   <Atom name="CB" type="protein-2C" charge="-0.0235"/>
   <Atom name="HB2" type="protein-HC" charge="-0.0169"/>
   <Atom name="HB3" type="protein-HC" charge="-0.0169"/>
   <Atom name="CG" type="protein-CO" charge="0.8194"/>
   <Atom name="OD1" type="protein-O2" charge="-0.8084"/>
   <Atom name="OD2" type="protein-O2" charge="-0.8084"/>
   <Atom name="C" type="protein-C" charge="0.5621"/>
   <Atom name="O" type="protein-O" charge="-0.5889"/>
   <Bond atomName1="N" atomName2="H1"/><Bond atomName1="N" atomName2="H2"/><Bond atomName1="N" atomName2="H3"/>
   <Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/><Bond atomName1="CA" atomName2="CB"/>
   <Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/><Bond atomName1="CB" atomName2="HB3"/>
   <Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="OD1"/><Bond atomName1="CG" atomName2="OD2"/>
   <Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="C"/>
  </Residue>
  <Residue name="NCYS">
   <Atom name="N" type="protein-N3" charge="0.1325"/>
   <Atom name="H1" type="protein-H" charge="0.2023"/>
   <Atom name="H2" type="protein-H" charge="0.2023"/>
   <Atom name="H3" type="protein-H" charge="0.2023"/>
   <Atom name="CA" type="protein-CX" charge="0.0927"/>
   <Atom name="HA" type="protein-HP" charge="0.1411"/>
   <Atom name="CB" type="protein-2C" charge="-0.1195"/>
   <Atom name="HB2" type="protein-H1" charge="0.1188"/>
   <Atom name="HB3" type="protein-H1" charge="0.1188"/>
   <Atom name="SG" type="protein-SH" charge="-0.3298"/>
   <Atom name="HG" type="protein-HS" charge="0.1975"/>
   <Atom name="C" type="protein-C" charge="0.6123"/>
   <Atom name="O" type="protein-O" charge="-0.5713"/>
   <Bond atomName1="N" atomName2="H1"/><Bond atomName1="N" atomName2="H2"/><Bond atomName1="N" atomName2="H3"/>
   <Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/><Bond atomName1="CA" atomName2="CB"/>
   <Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/><Bond atomName1="CB" atomName2="HB3"/>
   <Bond atomName1="CB" atomName2="SG"/><Bond atomName1="SG" atomName2="HG"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="C"/>
  </Residue>
  <Residue name="NCYX">
   <Atom name="N" type="protein-N3" charge="0.2069"/>
   <Atom name="H1" type="protein-H" charge="0.1815"/>
   <Atom name="H2" type="protein-H" charge="0.1815"/>
   <Atom name="H3" type="protein-H" charge="0.1815"/>
   <Atom name="CA" type="protein-CX" charge="0.1055"/>
   <Atom name="HA" type="protein-HP" charge="0.0922"/>
   <Atom name="CB" type="protein-2C" charge="-0.0277"/>
   <Atom name="HB2" type="protein-H1" charge="0.068"/>
   <Atom name="HB3" type="protein-H1" charge="0.068"/>
   <Atom name="SG" type="protein-S" charge="-0.0984"/>
   <Atom name="C" type="protein-C" charge="0.6123"/>
   <Atom name="O" type="protein-O" charge="-0.5713"/>
   <Bond atomName1="N" atomName2="H1"/><Bond atomName1="N" atomName2="H2"/><Bond atomName1="N" atomName2="H3"/>
   <Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/><Bond atomName1="CA" atomName2="CB"/>
   <Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/><Bond atomName1="CB" atomName2="HB3"/>
   <Bond atomName1="CB" atomName2="SG"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="SG"/><ExternalBond atomName="C"/>
  </Residue>
  <Residue name="NGLN">
   <Atom name="N" type="protein-N3" charge="0.1493"/>
   <Atom name="H1" type="protein-H" charge="0.1996"/>
   <Atom name="H2" type="protein-H" charge="0.1996"/>
   <Atom name="H3" type="protein-H" charge="0.1996"/>
   <Atom name="CA" type="protein-CX" charge="0.0536"/>
   <Atom name="HA" type="protein-HP" charge="0.1015"/>
   <Atom name="CB" type="protein-2C" charge="0.0651"/>
   <Atom name="HB2" type="protein-HC" charge="0.005"/>
   <Atom name="HB3" type="protein-HC" charge="0.005"/>
   <Atom name="CG" type="protein-2C" charge="-0.0903"/>
   <Atom name="HG2" type="protein-HC" charge="0.0331"/>
   <Atom name="HG3" type="protein-HC" charge="0.0331"/>
   <Atom name="CD" type="protein-C" charge="0.7354"/>
   <Atom name="OE1" type="protein-O" charge="-0.6133"/>
   <Atom name="NE2" type="protein-N" charge="-1.0031"/>
   <Atom name="HE21" type="protein-H" charge="0.4429"/>
   <Atom name="HE22" type="protein-H" charge="0.4429"/>
   <Atom name="C" type="protein-C" charge="0.6123"/>
   <Atom name="O" type="protein-O" charge="-0.5713"/>
   <Bond atomName1="N" atomName2="H1"/><Bond atomName1="N" atomName2="H2"/><Bond atomName1="N" atomName2="H3"/>
   <Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/><Bond atomName1="CA" atomName2="CB"/>
   <Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/><Bond atomName1="CB" atomName2="HB3"/>
   <Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="HG2"/><Bond atomName1="CG" atomName2="HG3"/>
   <Bond atomName1="CG" atomName2="CD"/><Bond atomName1="CD" atomName2="OE1"/><Bond atomName1="CD" atomName2="NE2"/>
   <Bond atomName1="NE2" atomName2="HE21"/><Bond atomName1="NE2" atomName2="HE22"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="C"/>
  </Residue>
  <Residue name="NGLU">
   <Atom name="N" type="protein-N3" charge="0.0017"/>
   <Atom name="H1" type="protein-H" charge="0.2391"/>
   <Atom name="H2" type="protein-H" charge="0.2391"/>
   <Atom name="H3" type="protein-H" charge="0.2391"/>
   <Atom name="CA" type="protein-CX" charge="0.0588"/>
   <Atom name="HA" type="protein-HP" charge="0.1202"/>
   <Atom name="CB" type="protein-2C" charge="0.0909"/>
   <Atom name="HB2" type="protein-HC" charge="-0.0232"/>
   <Atom name="HB3" type="protein-HC" charge="-0.0232"/>
   <Atom name="CG" type="protein-2C" charge="-0.0236"/>
   <Atom name="HG2" type="protein-HC" charge="-0.0315"/>
   <Atom name="HG3" type="protein-HC" charge="-0.0315"/>
   <Atom name="CD" type="protein-CO" charge="0.8087"/>
   <Atom name="OE1" type="protein-O2" charge="-0.8189"/>
   <Atom name="OE2" type="protein-O2" charge="-0.8189"/>
   <Atom name="C" type="protein-C" charge="0.5621"/>
   <Atom name="O" type="protein-O" charge="-0.5889"/>
   <Bond atomName1="N" atomName2="H1"/><Bond atomName1="N" atomName2="H2"/><Bond atomName1="N" atomName2="H3"/>
   <Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/><Bond atomName1="CA" atomName2="CB"/>
   <Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/><Bond atomName1="CB" atomName2="HB3"/>
   <Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="HG2"/><Bond atomName1="CG" atomName2="HG3"/>
   <Bond atomName1="CG" atomName2="CD"/><Bond atomName1="CD" atomName2="OE1"/><Bond atomName1="CD" atomName2="OE2"/>
   <Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="C"/>
  </Residue>
  <Residue name="NGLY">
   <Atom name="N" type="protein-N3" charge="0.2943"/>
   <Atom name="H1" type="protein-H" charge="0.1642"/>
   <Atom name="H2" type="protein-H" charge="0.1642"/>
   <Atom name="H3" type="protein-H" charge="0.1642"/>
   <Atom name="CA" type="protein-CX" charge="-0.01"/>
   <Atom name="HA2" type="protein-HP" charge="0.0895"/>
   <Atom name="HA3" type="protein-HP" charge="0.0895"/>
   <Atom name="C" type="protein-C" charge="0.6163"/>
   <Atom name="O" type="protein-O" charge="-0.5722"/>
   <Bond atomName1="N" atomName2="H1"/><Bond atomName1="N" atomName2="H2"/><Bond atomName1="N" atomName2="H3"/>
   <Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA2"/><Bond atomName1="CA" atomName2="HA3"/>
   <Bond atomName1="CA" atomName2="C"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="C"/>
  </Residue>
  <Residue name="NHID">
   <Atom name="N" type="protein-N3" charge="0.1542"/>
   <Atom name="H1" type="protein-H" charge="0.1963"/>
   <Atom name="H2" type="protein-H" charge="0.1963"/>
   <Atom name="H3" type="protein-H" charge="0.1963"/>
   <Atom name="CA" type="protein-CX" charge="0.0964"/>
   <Atom name="HA" type="protein-HP" charge="0.0958"/>
   <Atom name="CB" type="protein-CT" charge="0.0259"/>
   <Atom name="HB2" type="protein-HC" charge="0.0209"/>
   <Atom name="HB3" type="protein-HC" charge="0.0209"/>
   <Atom name="CG" type="protein-CC" charge="-0.0399"/>
   <Atom name="ND1" type="protein-NA" charge="-0.3819"/>
   <Atom name="HD1" type="protein-H" charge="0.3632"/>
   <Atom name="CE1" type="protein-CR" charge="0.2127"/>
   <Atom name="HE1" type="protein-H5" charge="0.1385"/>
   <Atom name="NE2" type="protein-NB" charge="-0.5711"/>
   <Atom name="CD2" type="protein-CV" charge="0.1046"/>
   <Atom name="HD2" type="protein-H4" charge="0.1299"/>
   <Atom name="C" type="protein-C" charge="0.6123"/>
   <Atom name="O" type="protein-O" charge="-0.5713"/>
   <Bond atomName1="N" atomName2="H1"/><Bond atomName1="N" atomName2="H2"/><Bond atomName1="N" atomName2="H3"/>
   <Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/><Bond atomName1="CA" atomName2="CB"/>
   <Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/><Bond atomName1="CB" atomName2="HB3"/>
   <Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="ND1"/><Bond atomName1="CG" atomName2="CD2"/>
   <Bond atomName1="ND1" atomName2="HD1"/><Bond atomName1="ND1" atomName2="CE1"/><Bond atomName1="CE1" atomName2="HE1"/>
   <Bond atomName1="CE1" atomName2="NE2"/><Bond atomName1="NE2" atomName2="CD2"/><Bond atomName1="CD2" atomName2="HD2"/>
   <Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="C"/>
  </Residue>
  <Residue name="NHIE">
   <Atom name="N" type="protein-N3" charge="0.1472"/>
   <Atom name="H1" type="protein-H" charge="0.2016"/>
   <Atom name="H2" type="protein-H" charge="0.2016"/>
   <Atom name="H3" type="protein-H" charge="0.2016"/>
   <Atom name="CA" type="protein-CX" charge="0.0236"/>
   <Atom name="HA" type="protein-HP" charge="0.138"/>
   <Atom name="CB" type="protein-CT" charge="0.0489"/>
   <Atom name="HB2" type="protein-HC" charge="0.0223"/>
   <Atom name="HB3" type="protein-HC" charge="0.0223"/>
   <Atom name="CG" type="protein-CC" charge="0.174"/>
   <Atom name="ND1" type="protein-NB" charge="-0.5579"/>
   <Atom name="CE1" type="protein-CR" charge="0.1804"/>
   <Atom name="HE1" type="protein-H5" charge="0.1397"/>
   <Atom name="NE2" type="protein-NA" charge="-0.2781"/>
   <Atom name="HE2" type="protein-H" charge="0.3324"/>
   <Atom name="CD2" type="protein-CW" charge="-0.2349"/>
   <Atom name="HD2" type="protein-H4" charge="0.1963"/>
   <Atom name="C" type="protein-C" charge="0.6123"/>
   <Atom name="O" type="protein-O" charge="-0.5713"/>
   <Bond atomName1="N" atomName2="H1"/><Bond atomName1="N" atomName2="H2"/><Bond atomName1="N" atomName2="H3"/>
   <Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/><Bond atomName1="CA" atomName2="CB"/>
   <Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/><Bond atomName1="CB" atomName2="HB3"/>
   <Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="ND1"/><Bond atomName1="CG" atomName2="CD2"/>
   <Bond atomName1="ND1" atomName2="CE1"/><Bond atomName1="CE1" atomName2="HE1"/><Bond atomName1="CE1" atomName2="NE2"/>
   <Bond atomName1="NE2" atomName2="HE2"/><Bond atomName1="NE2" atomName2="CD2"/><Bond atomName1="CD2" atomName2="HD2"/>
   <Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="C"/>
  </Residue>
  <Residue name="NHIP">
   <Atom name="N" type="protein-N3" charge="0.256"/>
   <Atom name="H1" type="protein-H" charge="0.1704"/>
   <Atom name="H2" type="protein-H" charge="0.1704"/>
   <Atom name="H3" type="protein-H" charge="0.1704"/>
   <Atom name="CA" type="protein-CX" charge="0.0581"/>
   <Atom name="HA" type="protein-HP" charge="0.1047"/>
   <Atom name="CB" type="protein-CT" charge="0.0484"/>
   <Atom name="HB2" type="protein-HC" charge="0.0531"/>
   <Atom name="HB3" type="protein-HC" charge="0.0531"/>
   <Atom name="CG" type="protein-CC" charge="-0.0236"/>
   <Atom name="ND1" type="protein-NA" charge="-0.151"/>
   <Atom name="HD1" type="protein-H" charge="0.3821"/>
   <Atom name="CE1" type="protein-CR" charge="-0.0011"/>
   <Atom name="HE1" type="protein-H5" charge="0.2645"/>
   <Atom name="NE2" type="protein-NA" charge="-0.1739"/>
   <Atom name="HE2" type="protein-H" charge="0.3921"/>
   <Atom name="CD2" type="protein-CW" charge="-0.1433"/>
   <Atom name="HD2" type="protein-H4" charge="0.2495"/>
   <Atom name="C" type="protein-C" charge="0.7214"/>
   <Atom name="O" type="protein-O" charge="-0.6013"/>
   <Bond atomName1="N" atomName2="H1"/><Bond atomName1="N" atomName2="H2"/><Bond atomName1="N" atomName2="H3"/>
   <Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/><Bond atomName1="CA" atomName2="CB"/>
   <Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/><Bond atomName1="CB" atomName2="HB3"/>
   <Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="ND1"/><Bond atomName1="CG" atomName2="CD2"/>
   <Bond atomName1="ND1" atomName2="HD1"/><Bond atomName1="ND1" atomName2="CE1"/><Bond atomName1="CE1" atomName2="HE1"/>
   <Bond atomName1="CE1" atomName2="NE2"/><Bond atomName1="NE2" atomName2="HE2"/><Bond atomName1="NE2" atomName2="CD2"/>
   <Bond atomName1="CD2" atomName2="HD2"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="C"/>
  </Residue>
  <Residue name="NILE">
   <Atom name="N" type="protein-N3" charge="0.0311"/>
   <Atom name="H1" type="protein-H" charge="0.2329"/>
   <Atom name="H2" type="protein-H" charge="0.2329"/>
   <Atom name="H3" type="protein-H" charge="0.2329"/>
   <Atom name="CA" type="protein-CX" charge="0.0257"/>
   <Atom name="HA" type="protein-HP" charge="0.1031"/>
   <Atom name="CB" type="protein-3C" charge="0.1885"/>
   <Atom name="HB" type="protein-HC" charge="0.0213"/>
   <Atom name="CG2" type="protein-CT" charge="-0.372"/>
   <Atom name="HG21" type="protein-HC" charge="0.0947"/>
   <Atom name="HG22" type="protein-HC" charge="0.0947"/>
   <Atom name="HG23" type="protein-HC" charge="0.0947"/>
   <Atom name="CG1" type="protein-2C" charge="-0.0387"/>
   <Atom name="HG12" type="protein-HC" charge="0.0201"/>
   <Atom name="HG13" type="protein-HC" charge="0.0201"/>
   <Atom name="CD1" type="protein-CT" charge="-0.0908"/>
   <Atom name="HD11" type="protein-HC" charge="0.0226"/>
   <Atom name="HD12" type="protein-HC" charge="0.0226"/>
   <Atom name="HD13" type="protein-HC" charge="0.0226"/>
   <Atom name="C" type="protein-C" charge="0.6123"/>
   <Atom name="O" type="protein-O" charge="-0.5713"/>
   <Bond atomName1="N" atomName2="H1"/><Bond atomName1="N" atomName2="H2"/><Bond atomName1="N" atomName2="H3"/>
   <Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/><Bond atomName1="CA" atomName2="CB"/>
   <Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB"/><Bond atomName1="CB" atomName2="CG2"/>
   <Bond atomName1="CB" atomName2="CG1"/><Bond atomName1="CG2" atomName2="HG21"/><Bond atomName1="CG2" atomName2="HG22"/>
   <Bond atomName1="CG2" atomName2="HG23"/><Bond atomName1="CG1" atomName2="HG12"/><Bond atomName1="CG1" atomName2="HG13"/>
   <Bond atomName1="CG1" atomName2="CD1"/><Bond atomName1="CD1" atomName2="HD11"/><Bond atomName1="CD1" atomName2="HD12"/>
   <Bond atomName1="CD1" atomName2="HD13"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="C"/>
  </Residue>
  <Residue name="NLEU">
   <Atom name="N" type="protein-N3" charge="0.101"/>
   <Atom name="H1" type="protein-H" charge="0.2148"/>
   <Atom name="H2" type="protein-H" charge="0.2148"/>
   <Atom name="H3" type="protein-H" charge="0.2148"/>
   <Atom name="CA" type="protein-CX" charge="0.0104"/>
   <Atom name="HA" type="protein-HP" charge="0.1053"/>
   <Atom name="CB" type="protein-2C" charge="-0.0244"/>
   <Atom name="HB2" type="protein-HC" charge="0.0256"/>
   <Atom name="HB3" type="protein-HC" charge="0.0256"/>
   <Atom name="CG" type="protein-3C" charge="0.3421"/>
   <Atom name="HG" type="protein-HC" charge="-0.038"/>
   <Atom name="CD1" type="protein-CT" charge="-0.4106"/>
   <Atom name="HD11" type="protein-HC" charge="0.098"/>
   <Atom name="HD12" type="protein-HC" charge="0.098"/>
   <Atom name="HD13" type="protein-HC" charge="0.098"/>
   <Atom name="CD2" type="protein-CT" charge="-0.4104"/>
   <Atom name="HD21" type="protein-HC" charge="0.098"/>
   <Atom name="HD22" type="protein-HC" charge="0.098"/>
   <Atom name="HD23" type="protein-HC" charge="0.098"/>
   <Atom name="C" type="protein-C" charge="0.6123"/>
   <Atom name="O" type="protein-O" charge="-0.5713"/>
   <Bond atomName1="N" atomName2="H1"/><Bond atomName1="N" atomName2="H2"/><Bond atomName1="N" atomName2="H3"/>
   <Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/><Bond atomName1="CA" atomName2="CB"/>
   <Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/><Bond atomName1="CB" atomName2="HB3"/>
   <Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="HG"/><Bond atomName1="CG" atomName2="CD1"/>
   <Bond atomName1="CG" atomName2="CD2"/><Bond atomName1="CD1" atomName2="HD11"/><Bond atomName1="CD1" atomName2="HD12"/>
   <Bond atomName1="CD1" atomName2="HD13"/><Bond atomName1="CD2" atomName2="HD21"/><Bond atomName1="CD2" atomName2="HD22"/>
   <Bond atomName1="CD2" atomName2="HD23"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="C"/>
  </Residue>
  <Residue name="NLYS">
   <Atom name="N" type="protein-N3" charge="0.0966"/>
   <Atom name="H1" type="protein-H" charge="0.2165"/>
   <Atom name="H2" type="protein-H" charge="0.2165"/>
   <Atom name="H3" type="protein-H" charge="0.2165"/>
   <Atom name="CA" type="protein-CX" charge="-0.0015"/>
   <Atom name="HA" type="protein-HP" charge="0.118"/>
   <Atom name="CB" type="protein-C8" charge="0.0212"/>
   <Atom name="HB2" type="protein-HC" charge="0.0283"/>
   <Atom name="HB3" type="protein-HC" charge="0.0283"/>
   <Atom name="CG" type="protein-C8" charge="-0.0048"/>
   <Atom name="HG2" type="protein-HC" charge="0.0121"/>
   <Atom name="HG3" type="protein-HC" charge="0.0121"/>
   <Atom name="CD" type="protein-C8" charge="-0.0608"/>
   <Atom name="HD2" type="protein-HC" charge="0.0633"/>
   <Atom name="HD3" type="protein-HC" charge="0.0633"/>
   <Atom name="CE" type="protein-C8" charge="-0.0181"/>
   <Atom name="HE2" type="protein-HP" charge="0.1171"/>
   <Atom name="HE3" type="protein-HP" charge="0.1171"/>
   <Atom name="NZ" type="protein-N3" charge="-0.3764"/>
   <Atom name="HZ1" type="protein-H" charge="0.3382"/>
   <Atom name="HZ2" type="protein-H" charge="0.3382"/>
   <Atom name="HZ3" type="protein-H" charge="0.3382"/>
   <Atom name="C" type="protein-C" charge="0.7214"/>
   <Atom name="O" type="protein-O" charge="-0.6013"/>
   <Bond atomName1="N" atomName2="H1"/><Bond atomName1="N" atomName2="H2"/><Bond atomName1="N" atomName2="H3"/>
   <Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/><Bond atomName1="CA" atomName2="CB"/>
   <Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/><Bond atomName1="CB" atomName2="HB3"/>
   <Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="HG2"/><Bond atomName1="CG" atomName2="HG3"/>
   <Bond atomName1="CG" atomName2="CD"/><Bond atomName1="CD" atomName2="HD2"/><Bond atomName1="CD" atomName2="HD3"/>
   <Bond atomName1="CD" atomName2="CE"/><Bond atomName1="CE" atomName2="HE2"/><Bond atomName1="CE" atomName2="HE3"/>
   <Bond atomName1="CE" atomName2="NZ"/><Bond atomName1="NZ" atomName2="HZ1"/><Bond atomName1="NZ" atomName2="HZ2"/>
   <Bond atomName1="NZ" atomName2="HZ3"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="C"/>
  </Residue>
  <Residue name="NMET">
   <Atom name="N" type="protein-N3" charge="0.1592"/>
   <Atom name="H1" type="protein-H" charge="0.1984"/>
   <Atom name="H2" type="protein-H" charge="0.1984"/>
   <Atom name="H3" type="protein-H" charge="0.1984"/>
   <Atom name="CA" type="protein-CX" charge="0.0221"/>
   <Atom name="HA" type="protein-HP" charge="0.1116"/>
   <Atom name="CB" type="protein-2C" charge="0.0865"/>
   <Atom name="HB2" type="protein-HC" charge="0.0125"/>
   <Atom name="HB3" type="protein-HC" charge="0.0125"/>
   <Atom name="CG" type="protein-2C" charge="0.0334"/>
   <Atom name="HG2" type="protein-H1" charge="0.0292"/>
   <Atom name="HG3" type="protein-H1" charge="0.0292"/>
   <Atom name="SD" type="protein-S" charge="-0.2774"/>
   <Atom name="CE" type="protein-CT" charge="-0.0341"/>
   <Atom name="HE1" type="protein-H1" charge="0.0597"/>
   <Atom name="HE2" type="protein-H1" charge="0.0597"/>
   <Atom name="HE3" type="protein-H1" charge="0.0597"/>
   <Atom name="C" type="protein-C" charge="0.6123"/>
   <Atom name="O" type="protein-O" charge="-0.5713"/>
   <Bond atomName1="N" atomName2="H1"/><Bond atomName1="N" atomName2="H2"/><Bond atomName1="N" atomName2="H3"/>
   <Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/><Bond atomName1="CA" atomName2="CB"/>
   <Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/><Bond atomName1="CB" atomName2="HB3"/>
   <Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="HG2"/><Bond atomName1="CG" atomName2="HG3"/>
   <Bond atomName1="CG" atomName2="SD"/><Bond atomName1="SD" atomName2="CE"/><Bond atomName1="CE" atomName2="HE1"/>
   <Bond atomName1="CE" atomName2="HE2"/><Bond atomName1="CE" atomName2="HE3"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="C"/>
  </Residue>
  <Residue name="NPHE">
   <Atom name="N" type="protein-N3" charge="0.1737"/>
   <Atom name="H1" type="protein-H" charge="0.1921"/>
   <Atom name="H2" type="protein-H" charge="0.1921"/>
   <Atom name="H3" type="protein-H" charge="0.1921"/>
   <Atom name="CA" type="protein-CX" charge="0.0733"/>
   <Atom name="HA" type="protein-HP" charge="0.1041"/>
   <Atom name="CB" type="protein-CT" charge="0.033"/>
   <Atom name="HB2" type="protein-HC" charge="0.0104"/>
   <Atom name="HB3" type="protein-HC" charge="0.0104"/>
   <Atom name="CG" type="protein-CA" charge="0.0031"/>
   <Atom name="CD1" type="protein-CA" charge="-0.1392"/>
   <Atom name="HD1" type="protein-HA" charge="0.1374"/>
   <Atom name="CE1" type="protein-CA" charge="-0.1602"/>
   <Atom name="HE1" type="protein-HA" charge="0.1433"/>
   <Atom name="CZ" type="protein-CA" charge="-0.1208"/>
   <Atom name="HZ" type="protein-HA" charge="0.1329"/>
   <Atom name="CE2" type="protein-CA" charge="-0.1603"/>
   <Atom name="HE2" type="protein-HA" charge="0.1433"/>
   <Atom name="CD2" type="protein-CA" charge="-0.1391"/>
   <Atom name="HD2" type="protein-HA" charge="0.1374"/>
   <Atom name="C" type="protein-C" charge="0.6123"/>
   <Atom name="O" type="protein-O" charge="-0.5713"/>
   <Bond atomName1="N" atomName2="H1"/><Bond atomName1="N" atomName2="H2"/><Bond atomName1="N" atomName2="H3"/>
   <Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/><Bond atomName1="CA" atomName2="CB"/>
   <Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/><Bond atomName1="CB" atomName2="HB3"/>
   <Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="CD1"/><Bond atomName1="CG" atomName2="CD2"/>
   <Bond atomName1="CD1" atomName2="HD1"/><Bond atomName1="CD1" atomName2="CE1"/><Bond atomName1="CE1" atomName2="HE1"/>
   <Bond atomName1="CE1" atomName2="CZ"/><Bond atomName1="CZ" atomName2="HZ"/><Bond atomName1="CZ" atomName2="CE2"/>
   <Bond atomName1="CE2" atomName2="HE2"/><Bond atomName1="CE2" atomName2="CD2"/><Bond atomName1="CD2" atomName2="HD2"/>
   <Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="C"/>
  </Residue>
  <Residue name="NPRO">
   <Atom name="N" type="protein-N3" charge="-0.202"/>
   <Atom name="H2" type="protein-H" charge="0.312"/>
   <Atom name="H3" type="protein-H" charge="0.312"/>
   <Atom name="CD" type="protein-CT" charge="-0.012"/>
   <Atom name="HD2" type="protein-HP" charge="0.1"/>
   <Atom name="HD3" type="protein-HP" charge="0.1"/>
   <Atom name="CG" type="protein-CT" charge="-0.121"/>
   <Atom name="HG2" type="protein-HC" charge="0.1"/>
   <Atom name="HG3" type="protein-HC" charge="0.1"/>
   <Atom name="CB" type="protein-CT" charge="-0.115"/>
   <Atom name="HB2" type="protein-HC" charge="0.1"/>
   <Atom name="HB3" type="protein-HC" charge="0.1"/>
   <Atom name="CA" type="protein-CX" charge="0.1"/>
   <Atom name="HA" type="protein-HP" charge="0.1"/>
   <Atom name="C" type="protein-C" charge="0.526"/>
   <Atom name="O" type="protein-O" charge="-0.5"/>
   <Bond atomName1="N" atomName2="H2"/><Bond atomName1="N" atomName2="H3"/><Bond atomName1="N" atomName2="CD"/>
   <Bond atomName1="N" atomName2="CA"/><Bond atomName1="CD" atomName2="HD2"/><Bond atomName1="CD" atomName2="HD3"/>
   <Bond atomName1="CD" atomName2="CG"/><Bond atomName1="CG" atomName2="HG2"/><Bond atomName1="CG" atomName2="HG3"/>
   <Bond atomName1="CG" atomName2="CB"/><Bond atomName1="CB" atomName2="HB2"/><Bond atomName1="CB" atomName2="HB3"/>
   <Bond atomName1="CB" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/><Bond atomName1="CA" atomName2="C"/>
   <Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="C"/>
  </Residue>
  <Residue name="NSER">
   <Atom name="N" type="protein-N3" charge="0.1849"/>
   <Atom name="H1" type="protein-H" charge="0.1898"/>
   <Atom name="H2" type="protein-H" charge="0.1898"/>
   <Atom name="H3" type="protein-H" charge="0.1898"/>
   <Atom name="CA" type="protein-CX" charge="0.0567"/>
   <Atom name="HA" type="protein-HP" charge="0.0782"/>
   <Atom name="CB" type="protein-2C" charge="0.2596"/>
   <Atom name="HB2" type="protein-H1" charge="0.0273"/>
   <Atom name="HB3" type="protein-H1" charge="0.0273"/>
   <Atom name="OG" type="protein-OH" charge="-0.6714"/>
   <Atom name="HG" type="protein-HO" charge="0.4239"/>
   <Atom name="C" type="protein-C" charge="0.6163"/>
   <Atom name="O" type="protein-O" charge="-0.5722"/>
   <Bond atomName1="N" atomName2="H1"/><Bond atomName1="N" atomName2="H2"/><Bond atomName1="N" atomName2="H3"/>
   <Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/><Bond atomName1="CA" atomName2="CB"/>
   <Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/><Bond atomName1="CB" atomName2="HB3"/>
   <Bond atomName1="CB" atomName2="OG"/><Bond atomName1="OG" atomName2="HG"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="C"/>
  </Residue>
  <Residue name="NTHR">
   <Atom name="N" type="protein-N3" charge="0.1812"/>
   <Atom name="H1" type="protein-H" charge="0.1934"/>
   <Atom name="H2" type="protein-H" charge="0.1934"/>
   <Atom name="H3" type="protein-H" charge="0.1934"/>
   <Atom name="CA" type="protein-CX" charge="0.0034"/>
   <Atom name="HA" type="protein-HP" charge="0.1087"/>
   <Atom name="CB" type="protein-3C" charge="0.4514"/>
   <Atom name="HB" type="protein-H1" charge="-0.0323"/>
   <Atom name="CG2" type="protein-CT" charge="-0.2554"/>
   <Atom name="HG21" type="protein-HC" charge="0.0627"/>
   <Atom name="HG22" type="protein-HC" charge="0.0627"/>
   <Atom name="HG23" type="protein-HC" charge="0.0627"/>
   <Atom name="OG1" type="protein-OH" charge="-0.6764"/>
   <Atom name="HG1" type="protein-HO" charge="0.407"/>
   <Atom name="C" type="protein-C" charge="0.6163"/>
   <Atom name="O" type="protein-O" charge="-0.5722"/>
   <Bond atomName1="N" atomName2="H1"/><Bond atomName1="N" atomName2="H2"/><Bond atomName1="N" atomName2="H3"/>
   <Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/><Bond atomName1="CA" atomName2="CB"/>
   <Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB"/><Bond atomName1="CB" atomName2="CG2"/>
   <Bond atomName1="CB" atomName2="OG1"/><Bond atomName1="CG2" atomName2="HG21"/><Bond atomName1="CG2" atomName2="HG22"/>
   <Bond atomName1="CG2" atomName2="HG23"/><Bond atomName1="OG1" atomName2="HG1"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="C"/>
  </Residue>
  <Residue name="NTRP">
   <Atom name="N" type="protein-N3" charge="0.1913"/>
   <Atom name="H1" type="protein-H" charge="0.1888"/>
   <Atom name="H2" type="protein-H" charge="0.1888"/>
   <Atom name="H3" type="protein-H" charge="0.1888"/>
   <Atom name="CA" type="protein-CX" charge="0.0421"/>
   <Atom name="HA" type="protein-HP" charge="0.1162"/>
   <Atom name="CB" type="protein-CT" charge="0.0543"/>
   <Atom name="HB2" type="protein-HC" charge="0.0222"/>
   <Atom name="HB3" type="protein-HC" charge="0.0222"/>
   <Atom name="CG" type="protein-C*" charge="-0.1654"/>
   <Atom name="CD1" type="protein-CW" charge="-0.1788"/>
   <Atom name="HD1" type="protein-H4" charge="0.2195"/>
   <Atom name="NE1" type="protein-NA" charge="-0.3444"/>
   <Atom name="HE1" type="protein-H" charge="0.3412"/>
   <Atom name="CE2" type="protein-CN" charge="0.1575"/>
   <Atom name="CZ2" type="protein-CA" charge="-0.271"/>
   <Atom name="HZ2" type="protein-HA" charge="0.1589"/>
   <Atom name="CH2" type="protein-CA" charge="-0.108"/>
   <Atom name="HH2" type="protein-HA" charge="0.1411"/>
   <Atom name="CZ3" type="protein-CA" charge="-0.2034"/>
   <Atom name="HZ3" type="protein-HA" charge="0.1458"/>
   <Atom name="CE3" type="protein-CA" charge="-0.2265"/>
   <Atom name="HE3" type="protein-HA" charge="0.1646"/>
   <Atom name="CD2" type="protein-CB" charge="0.1132"/>
   <Atom name="C" type="protein-C" charge="0.6123"/>
   <Atom name="O" type="protein-O" charge="-0.5713"/>
   <Bond atomName1="N" atomName2="H1"/><Bond atomName1="N" atomName2="H2"/><Bond atomName1="N" atomName2="H3"/>
   <Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/><Bond atomName1="CA" atomName2="CB"/>
   <Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/><Bond atomName1="CB" atomName2="HB3"/>
   <Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="CD1"/><Bond atomName1="CG" atomName2="CD2"/>
   <Bond atomName1="CD1" atomName2="HD1"/><Bond atomName1="CD1" atomName2="NE1"/><Bond atomName1="NE1" atomName2="HE1"/>
   <Bond atomName1="NE1" atomName2="CE2"/><Bond atomName1="CE2" atomName2="CZ2"/><Bond atomName1="CE2" atomName2="CD2"/>
   <Bond atomName1="CZ2" atomName2="HZ2"/><Bond atomName1="CZ2" atomName2="CH2"/><Bond atomName1="CH2" atomName2="HH2"/>
   <Bond atomName1="CH2" atomName2="CZ3"/><Bond atomName1="CZ3" atomName2="HZ3"/><Bond atomName1="CZ3" atomName2="CE3"/>
   <Bond atomName1="CE3" atomName2="HE3"/><Bond atomName1="CE3" atomName2="CD2"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="C"/>
  </Residue>
  <Residue name="NTYR">
   <Atom name="N" type="protein-N3" charge="0.194"/>
   <Atom name="H1" type="protein-H" charge="0.1873"/>
   <Atom name="H2" type="protein-H" charge="0.1873"/>
   <Atom name="H3" type="protein-H" charge="0.1873"/>
   <Atom name="CA" type="protein-CX" charge="0.057"/>
   <Atom name="HA" type="protein-HP" charge="0.0983"/>
   <Atom name="CB" type="protein-CT" charge="0.0659"/>
   <Atom name="HB2" type="protein-HC" charge="0.0102"/>
   <Atom name="HB3" type="protein-HC" charge="0.0102"/>
   <Atom name="CG" type="protein-CA" charge="-0.0205"/>
   <Atom name="CD1" type="protein-CA" charge="-0.2002"/>
   <Atom name="HD1" type="protein-HA" charge="0.172"/>
   <Atom name="CE1" type="protein-CA" charge="-0.2239"/>
   <Atom name="HE1" type="protein-HA" charge="0.165"/>
   <Atom name="CZ" type="protein-C" charge="0.3139"/>
   <Atom name="OH" type="protein-OH" charge="-0.5578"/>
   <Atom name="HH" type="protein-HO" charge="0.4001"/>
   <Atom name="CE2" type="protein-CA" charge="-0.2239"/>
   <Atom name="HE2" type="protein-HA" charge="0.165"/>
   <Atom name="CD2" type="protein-CA" charge="-0.2002"/>
   <Atom name="HD2" type="protein-HA" charge="0.172"/>
   <Atom name="C" type="protein-C" charge="0.6123"/>
   <Atom name="O" type="protein-O" charge="-0.5713"/>
   <Bond atomName1="N" atomName2="H1"/><Bond atomName1="N" atomName2="H2"/><Bond atomName1="N" atomName2="H3"/>
   <Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/><Bond atomName1="CA" atomName2="CB"/>
   <Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB2"/><Bond atomName1="CB" atomName2="HB3"/>
   <Bond atomName1="CB" atomName2="CG"/><Bond atomName1="CG" atomName2="CD1"/><Bond atomName1="CG" atomName2="CD2"/>
   <Bond atomName1="CD1" atomName2="HD1"/><Bond atomName1="CD1" atomName2="CE1"/><Bond atomName1="CE1" atomName2="HE1"/>
   <Bond atomName1="CE1" atomName2="CZ"/><Bond atomName1="CZ" atomName2="OH"/><Bond atomName1="CZ" atomName2="CE2"/>
   <Bond atomName1="OH" atomName2="HH"/><Bond atomName1="CE2" atomName2="HE2"/><Bond atomName1="CE2" atomName2="CD2"/>
   <Bond atomName1="CD2" atomName2="HD2"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="C"/>
  </Residue>
  <Residue name="NVAL">
   <Atom name="N" type="protein-N3" charge="0.0577"/>
   <Atom name="H1" type="protein-H" charge="0.2272"/>
   <Atom name="H2" type="protein-H" charge="0.2272"/>
   <Atom name="H3" type="protein-H" charge="0.2272"/>
   <Atom name="CA" type="protein-CX" charge="-0.0054"/>
   <Atom name="HA" type="protein-HP" charge="0.1093"/>
   <Atom name="CB" type="protein-3C" charge="0.3196"/>
   <Atom name="HB" type="protein-HC" charge="-0.0221"/>
   <Atom name="CG1" type="protein-CT" charge="-0.3129"/>
   <Atom name="HG11" type="protein-HC" charge="0.0735"/>
   <Atom name="HG12" type="protein-HC" charge="0.0735"/>
   <Atom name="HG13" type="protein-HC" charge="0.0735"/>
   <Atom name="CG2" type="protein-CT" charge="-0.3129"/>
   <Atom name="HG21" type="protein-HC" charge="0.0735"/>
   <Atom name="HG22" type="protein-HC" charge="0.0735"/>
   <Atom name="HG23" type="protein-HC" charge="0.0735"/>
   <Atom name="C" type="protein-C" charge="0.6163"/>
   <Atom name="O" type="protein-O" charge="-0.5722"/>
   <Bond atomName1="N" atomName2="H1"/><Bond atomName1="N" atomName2="H2"/><Bond atomName1="N" atomName2="H3"/>
   <Bond atomName1="N" atomName2="CA"/><Bond atomName1="CA" atomName2="HA"/><Bond atomName1="CA" atomName2="CB"/>
   <Bond atomName1="CA" atomName2="C"/><Bond atomName1="CB" atomName2="HB"/><Bond atomName1="CB" atomName2="CG1"/>
   <Bond atomName1="CB" atomName2="CG2"/><Bond atomName1="CG1" atomName2="HG11"/><Bond atomName1="CG1" atomName2="HG12"/>
   <Bond atomName1="CG1" atomName2="HG13"/><Bond atomName1="CG2" atomName2="HG21"/><Bond atomName1="CG2" atomName2="HG22"/>
   <Bond atomName1="CG2" atomName2="HG23"/><Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="C"/>
  </Residue>
 </Residues>
</ForceField>
