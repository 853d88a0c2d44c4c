<!--
Phosphoserine, phosphothreonine and phosphotyrosine, as dianions inside a chain. Raguette et al., J. Chem. Theory
Comput. 20, 7199 (2024). Written by tools/make_phosaa.py from the figures of AmberTools. Units are nm, rad, Da, kJ/mol
and e. The templates are found by their bonds, so that a user's own of the usual names take precedence.
-->
<ForceField>
 <AtomTypes>
  <Type name="phosaa-OZ" class="phosaa-OZ" element="O" mass="16.0"/>
  <Type name="phosaa-P" class="phosaa-P" element="P" mass="30.97"/>
  <Type name="phosaa-OX" class="phosaa-OX" element="O" mass="16.0"/>
  <Type name="phosaa-CG" class="phosaa-CG" element="C" mass="12.01"/>
  <Type name="phosaa-OV" class="phosaa-OV" element="O" mass="16.0"/>
  <Type name="phosaa-OT" class="phosaa-OT" element="O" mass="16.0"/>
 </AtomTypes>
 <Residues>
  <Residue name="SEP-phosaa">
   <Atom name="N" type="protein-N" charge="-0.516300"/>
   <Atom name="H" type="protein-H" charge="0.293600"/>
   <Atom name="CA" type="protein-CX" charge="-0.278702"/>
   <Atom name="HA" type="protein-H1" charge="0.198553"/>
   <Atom name="CB" type="protein-2C" charge="0.253803"/>
   <Atom name="HB2" type="protein-H1" charge="0.043230"/>
   <Atom name="HB3" type="protein-H1" charge="0.043230"/>
   <Atom name="OG" type="phosaa-OZ" charge="-0.430343"/>
   <Atom name="P" type="phosaa-P" charge="1.387088"/>
   <Atom name="O1P" type="phosaa-OX" charge="-0.982953"/>
   <Atom name="O2P" type="phosaa-OX" charge="-0.982953"/>
   <Atom name="O3P" type="phosaa-OX" charge="-0.982953"/>
   <Atom name="C" type="protein-C" charge="0.536600"/>
   <Atom name="O" type="protein-O" charge="-0.581900"/>
   <Bond atomName1="N" atomName2="H"/>
   <Bond atomName1="N" atomName2="CA"/>
   <Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/>
   <Bond atomName1="CA" atomName2="C"/>
   <Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/>
   <Bond atomName1="CB" atomName2="OG"/>
   <Bond atomName1="OG" atomName2="P"/>
   <Bond atomName1="P" atomName2="O1P"/>
   <Bond atomName1="P" atomName2="O2P"/>
   <Bond atomName1="P" atomName2="O3P"/>
   <Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="N"/><ExternalBond atomName="C"/>
  </Residue>
  <Residue name="TPO-phosaa">
   <Atom name="N" type="protein-N" charge="-0.516300"/>
   <Atom name="H" type="protein-H" charge="0.293600"/>
   <Atom name="CA" type="protein-CX" charge="-0.313510"/>
   <Atom name="HA" type="protein-H1" charge="0.215772"/>
   <Atom name="CB" type="protein-3C" charge="0.623861"/>
   <Atom name="HB" type="protein-H1" charge="0.009989"/>
   <Atom name="CG2" type="protein-CT" charge="-0.406805"/>
   <Atom name="HG21" type="protein-HC" charge="0.071662"/>
   <Atom name="HG22" type="protein-HC" charge="0.071662"/>
   <Atom name="HG23" type="protein-HC" charge="0.071662"/>
   <Atom name="OG1" type="phosaa-OZ" charge="-0.545230"/>
   <Atom name="P" type="phosaa-P" charge="1.366055"/>
   <Atom name="O1P" type="phosaa-OX" charge="-0.965706"/>
   <Atom name="O2P" type="phosaa-OX" charge="-0.965706"/>
   <Atom name="O3P" type="phosaa-OX" charge="-0.965706"/>
   <Atom name="C" type="protein-C" charge="0.536600"/>
   <Atom name="O" type="protein-O" charge="-0.581900"/>
   <Bond atomName1="N" atomName2="H"/>
   <Bond atomName1="N" atomName2="CA"/>
   <Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/>
   <Bond atomName1="CA" atomName2="C"/>
   <Bond atomName1="CB" atomName2="HB"/>
   <Bond atomName1="CB" atomName2="CG2"/>
   <Bond atomName1="CB" atomName2="OG1"/>
   <Bond atomName1="CG2" atomName2="HG21"/>
   <Bond atomName1="CG2" atomName2="HG22"/>
   <Bond atomName1="CG2" atomName2="HG23"/>
   <Bond atomName1="OG1" atomName2="P"/>
   <Bond atomName1="P" atomName2="O1P"/>
   <Bond atomName1="P" atomName2="O2P"/>
   <Bond atomName1="P" atomName2="O3P"/>
   <Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="N"/><ExternalBond atomName="C"/>
  </Residue>
  <Residue name="PTR-phosaa">
   <Atom name="N" type="protein-N" charge="-0.516300"/>
   <Atom name="H" type="protein-H" charge="0.293600"/>
   <Atom name="CA" type="protein-CX" charge="0.141279"/>
   <Atom name="HA" type="protein-H1" charge="0.027982"/>
   <Atom name="CB" type="protein-CT" charge="-0.251171"/>
   <Atom name="HB2" type="protein-HC" charge="0.081930"/>
   <Atom name="HB3" type="protein-HC" charge="0.081930"/>
   <Atom name="CG" type="phosaa-CG" charge="0.073446"/>
   <Atom name="CD1" type="protein-CA" charge="-0.198084"/>
   <Atom name="HD1" type="protein-HA" charge="0.112503"/>
   <Atom name="CE1" type="protein-CA" charge="-0.254266"/>
   <Atom name="HE1" type="protein-HA" charge="0.161606"/>
   <Atom name="CZ" type="protein-C" charge="0.477009"/>
   <Atom name="CE2" type="protein-CA" charge="-0.254266"/>
   <Atom name="HE2" type="protein-HA" charge="0.161606"/>
   <Atom name="CD2" type="protein-CA" charge="-0.198084"/>
   <Atom name="HD2" type="protein-HA" charge="0.112503"/>
   <Atom name="OH" type="phosaa-OV" charge="-0.557944"/>
   <Atom name="P" type="phosaa-P" charge="1.380671"/>
   <Atom name="O1P" type="phosaa-OT" charge="-0.943550"/>
   <Atom name="O2P" type="phosaa-OT" charge="-0.943550"/>
   <Atom name="O3P" type="phosaa-OT" charge="-0.943550"/>
   <Atom name="C" type="protein-C" charge="0.536600"/>
   <Atom name="O" type="protein-O" charge="-0.581900"/>
   <Bond atomName1="N" atomName2="H"/>
   <Bond atomName1="N" atomName2="CA"/>
   <Bond atomName1="CA" atomName2="HA"/>
   <Bond atomName1="CA" atomName2="CB"/>
   <Bond atomName1="CA" atomName2="C"/>
   <Bond atomName1="CB" atomName2="HB2"/>
   <Bond atomName1="CB" atomName2="HB3"/>
   <Bond atomName1="CB" atomName2="CG"/>
   <Bond atomName1="CG" atomName2="CD1"/>
   <Bond atomName1="CG" atomName2="CD2"/>
   <Bond atomName1="CD1" atomName2="HD1"/>
   <Bond atomName1="CD1" atomName2="CE1"/>
   <Bond atomName1="CE1" atomName2="HE1"/>
   <Bond atomName1="CE1" atomName2="CZ"/>
   <Bond atomName1="CZ" atomName2="CE2"/>
   <Bond atomName1="CZ" atomName2="OH"/>
   <Bond atomName1="CE2" atomName2="HE2"/>
   <Bond atomName1="CE2" atomName2="CD2"/>
   <Bond atomName1="CD2" atomName2="HD2"/>
   <Bond atomName1="OH" atomName2="P"/>
   <Bond atomName1="P" atomName2="O1P"/>
   <Bond atomName1="P" atomName2="O2P"/>
   <Bond atomName1="P" atomName2="O3P"/>
   <Bond atomName1="C" atomName2="O"/>
   <ExternalBond atomName="N"/><ExternalBond atomName="C"/>
  </Residue>
 </Residues>
 <HarmonicBondForce>
  <Bond type1="phosaa-CG" type2="protein-CA" k="392459.2" length="0.14"/>
  <Bond type1="phosaa-OV" type2="phosaa-P" k="192464" length="0.161"/>
  <Bond type1="phosaa-OZ" type2="phosaa-P" k="192464" length="0.161"/>
  <Bond type1="phosaa-P" type2="phosaa-OT" k="439320" length="0.148"/>
  <Bond type1="phosaa-P" type2="phosaa-OX" k="439320" length="0.148"/>
  <Bond type1="protein-2C" type2="phosaa-OZ" k="267776" length="0.141"/>
  <Bond type1="protein-3C" type2="phosaa-OZ" k="267776" length="0.141"/>
  <Bond type1="protein-C" type2="phosaa-OV" k="376560" length="0.1323"/>
  <Bond type1="protein-CT" type2="phosaa-CG" k="265265.6" length="0.151"/>
 </HarmonicBondForce>
 <HarmonicAngleForce>
  <Angle type1="phosaa-CG" type2="protein-CA" type3="protein-CA" k="527.184" angle="2.094396"/>
  <Angle type1="phosaa-CG" type2="protein-CA" type3="protein-HA" k="418.4" angle="2.094396"/>
  <Angle type1="phosaa-OT" type2="phosaa-P" type3="phosaa-OT" k="1171.52" angle="2.0926507"/>
  <Angle type1="phosaa-OV" type2="phosaa-P" type3="phosaa-OT" k="836.8" angle="1.8889707"/>
  <Angle type1="phosaa-OX" type2="phosaa-P" type3="phosaa-OX" k="1171.52" angle="2.0926507"/>
  <Angle type1="phosaa-OZ" type2="phosaa-P" type3="phosaa-OX" k="836.8" angle="1.8889707"/>
  <Angle type1="protein-2C" type2="phosaa-OZ" type3="phosaa-P" k="836.8" angle="2.1031226"/>
  <Angle type1="protein-3C" type2="phosaa-OZ" type3="phosaa-P" k="836.8" angle="2.1031226"/>
  <Angle type1="protein-C" type2="phosaa-OV" type3="phosaa-P" k="836.8" angle="2.1031226"/>
  <Angle type1="protein-CA" type2="phosaa-CG" type3="protein-CA" k="527.184" angle="2.094396"/>
  <Angle type1="protein-CA" type2="protein-C" type3="phosaa-OV" k="585.76" angle="2.094396"/>
  <Angle type1="protein-CT" type2="phosaa-CG" type3="protein-CA" k="585.76" angle="2.094396"/>
  <Angle type1="protein-CT" type2="protein-3C" type3="phosaa-OZ" k="418.4" angle="1.9111364"/>
  <Angle type1="protein-CX" type2="protein-2C" type3="phosaa-OZ" k="418.4" angle="1.9111364"/>
  <Angle type1="protein-CX" type2="protein-3C" type3="phosaa-OZ" k="418.4" angle="1.9111364"/>
  <Angle type1="protein-CX" type2="protein-CT" type3="phosaa-CG" k="527.184" angle="1.9896762"/>
  <Angle type1="protein-H1" type2="protein-2C" type3="phosaa-OZ" k="418.4" angle="1.9111364"/>
  <Angle type1="protein-H1" type2="protein-3C" type3="phosaa-OZ" k="418.4" angle="1.9111364"/>
  <Angle type1="protein-HC" type2="protein-CT" type3="phosaa-CG" k="418.4" angle="1.9111364"/>
 </HarmonicAngleForce>
 <PeriodicTorsionForce ordering="amber">
  <Proper type1="phosaa-CG" type2="protein-CA" type3="protein-CA" type4="protein-C" k1="15.167" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="phosaa-CG" type2="protein-CA" type3="protein-CA" type4="protein-HA" k1="15.167" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="phosaa-CG" type2="protein-CT" type3="protein-CX" type4="protein-C" k1="0.65084445" periodicity1="3" phase1="0"/>
  <Proper type1="phosaa-OZ" type2="protein-2C" type3="protein-CX" type4="protein-C" k1="0.65084445" periodicity1="3" phase1="0"/>
  <Proper type1="phosaa-OZ" type2="protein-3C" type3="protein-CX" type4="protein-C" k1="0.65084445" periodicity1="3" phase1="0"/>
  <Proper type1="protein-2C" type2="phosaa-OZ" type3="phosaa-P" type4="phosaa-OX" k1="5.77715" periodicity1="3" phase1="0"/>
  <Proper type1="protein-3C" type2="phosaa-OZ" type3="phosaa-P" type4="phosaa-OX" k1="3.7345422" periodicity1="3" phase1="3.1415926535898"/>
  <Proper type1="protein-C" type2="phosaa-OV" type3="phosaa-P" type4="phosaa-OT" k1="2.0017302" periodicity1="3" phase1="3.1415926535898"/>
  <Proper type1="protein-CA" type2="protein-C" type3="phosaa-OV" type4="phosaa-P" k1="8.2793285" periodicity1="1" phase1="0" k2="3.442432" periodicity2="2" phase2="3.1415926535898" k3="17.275422" periodicity3="3" phase3="3.1415926535898" k4="2.311614" periodicity4="4" phase4="0"/>
  <Proper type1="protein-CA" type2="protein-CA" type3="phosaa-CG" type4="protein-CA" k1="0" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="protein-CA" type2="protein-CA" type3="protein-C" type4="phosaa-OV" k1="15.167" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="protein-CT" type2="phosaa-CG" type3="protein-CA" type4="protein-CA" k1="0" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="protein-CT" type2="phosaa-CG" type3="protein-CA" type4="protein-HA" k1="0" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="protein-CT" type2="protein-3C" type3="phosaa-OZ" type4="phosaa-P" k1="0" periodicity1="1" phase1="0" k2="0" periodicity2="2" phase2="0" k3="0" periodicity3="3" phase3="0" k4="0" periodicity4="4" phase4="0"/>
  <Proper type1="protein-CX" type2="protein-2C" type3="phosaa-OZ" type4="phosaa-P" k1="40.83589" periodicity1="1" phase1="3.1415926535898" k2="21.840672" periodicity2="2" phase2="3.1415926535898" k3="3.7675456" periodicity3="3" phase3="0" k4="8.7387819" periodicity4="4" phase4="3.1415926535898"/>
  <Proper type1="protein-CX" type2="protein-3C" type3="phosaa-OZ" type4="phosaa-P" k1="16.150767" periodicity1="1" phase1="3.1415926535898" k2="8.0008666" periodicity2="2" phase2="3.1415926535898" k3="18.246499" periodicity3="3" phase3="0" k4="0.84156558" periodicity4="4" phase4="3.1415926535898"/>
  <Proper type1="protein-CX" type2="protein-CT" type3="phosaa-CG" type4="protein-CA" k1="6.7457586" periodicity1="1" phase1="3.1415926535898" k2="2.7970751" periodicity2="2" phase2="0" k3="3.3936926" periodicity3="3" phase3="0" k4="0.25109021" periodicity4="4" phase4="0"/>
  <Proper type1="protein-H1" type2="protein-2C" type3="phosaa-OZ" type4="phosaa-P" k1="0" periodicity1="1" phase1="0" k2="0" periodicity2="2" phase2="0" k3="0" periodicity3="3" phase3="0" k4="0" periodicity4="4" phase4="0"/>
  <Proper type1="protein-H1" type2="protein-3C" type3="phosaa-OZ" type4="phosaa-P" k1="0" periodicity1="1" phase1="0" k2="0" periodicity2="2" phase2="0" k3="0" periodicity3="3" phase3="0" k4="0" periodicity4="4" phase4="0"/>
  <Proper type1="protein-H1" type2="protein-CX" type3="protein-2C" type4="phosaa-OZ" k1="0.65084445" periodicity1="3" phase1="0"/>
  <Proper type1="protein-H1" type2="protein-CX" type3="protein-3C" type4="phosaa-OZ" k1="0.65084445" periodicity1="3" phase1="0"/>
  <Proper type1="protein-H1" type2="protein-CX" type3="protein-CT" type4="phosaa-CG" k1="0.65084445" periodicity1="3" phase1="0"/>
  <Proper type1="protein-HA" type2="protein-CA" type3="phosaa-CG" type4="protein-CA" k1="0" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="protein-HA" type2="protein-CA" type3="protein-C" type4="phosaa-OV" k1="15.167" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="protein-HC" type2="protein-CT" type3="phosaa-CG" type4="protein-CA" k1="0" periodicity1="2" phase1="3.1415926535898"/>
  <Proper type1="protein-HC" type2="protein-CT" type3="protein-3C" type4="phosaa-OZ" k1="0" periodicity1="1" phase1="0" k2="0" periodicity2="2" phase2="0" k3="0" periodicity3="3" phase3="0" k4="0" periodicity4="4" phase4="0"/>
  <Proper type1="protein-N" type2="protein-CX" type3="protein-2C" type4="phosaa-OZ" k1="19.899468" periodicity1="1" phase1="3.1415926535898" k2="12.31996" periodicity2="2" phase2="0" k3="17.511743" periodicity3="3" phase3="0" k4="4.2825667" periodicity4="4" phase4="0"/>
  <Proper type1="protein-N" type2="protein-CX" type3="protein-3C" type4="phosaa-OZ" k1="10.572068" periodicity1="1" phase1="3.1415926535898" k2="11.978478" periodicity2="2" phase2="0" k3="9.9073982" periodicity3="3" phase3="0" k4="13.778205" periodicity4="4" phase4="0"/>
  <Proper type1="protein-N" type2="protein-CX" type3="protein-CT" type4="phosaa-CG" k1="0.63635711" periodicity1="1" phase1="0" k2="0.72294499" periodicity2="2" phase2="3.1415926535898" k3="2.0515909" periodicity3="3" phase3="0" k4="0.18891178" periodicity4="4" phase4="3.1415926535898"/>
  <Improper type1="protein-CA" type2="protein-CA" type3="phosaa-CG" type4="protein-HA" k1="4.6024" periodicity1="2" phase1="3.1415926535898"/>
 </PeriodicTorsionForce>
 <NonbondedForce coulomb14scale="0.8333333333333334" lj14scale="0.5">
  <UseAttributeFromResidue name="charge"/>
  <Atom type="phosaa-OZ" epsilon="0.71128" sigma="0.3318776"/>
  <Atom type="phosaa-P" epsilon="0.8368" sigma="0.3741775"/>
  <Atom type="phosaa-OX" epsilon="0.87864" sigma="0.3278685"/>
  <Atom type="phosaa-CG" epsilon="0.359824" sigma="0.339967"/>
  <Atom type="phosaa-OV" epsilon="0.71128" sigma="0.2951013"/>
  <Atom type="phosaa-OT" epsilon="0.87864" sigma="0.2910922"/>
 </NonbondedForce>
</ForceField>
