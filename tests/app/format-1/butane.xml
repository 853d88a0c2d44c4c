<?xml version="1.0" encoding="UTF-8"?>
<!-- Butane as four united atoms, with the figures of TraPPE (Martin and Siepmann, J. Phys. Chem. B 102, 2569, 1998).
     That model's bonds are rigid; the spring here serves only Cartesian mobility. -->
<ForceField>
  <AtomTypes>
    <Type name="methyl" class="C" element="C" mass="15.035"/>
    <Type name="methylene" class="C" element="C" mass="14.027"/>
  </AtomTypes>
  <Residues>
    <Residue name="BUT">
      <Atom name="C1" type="methyl"/>
      <Atom name="C2" type="methylene"/>
      <Atom name="C3" type="methylene"/>
      <Atom name="C4" type="methyl"/>
      <Bond atomName1="C1" atomName2="C2"/>
      <Bond atomName1="C2" atomName2="C3"/>
      <Bond atomName1="C3" atomName2="C4"/>
    </Residue>
  </Residues>
  <HarmonicBondForce>
    <Bond class1="C" class2="C" length="0.154" k="224000"/>
  </HarmonicBondForce>
  <HarmonicAngleForce>
    <Angle class1="C" class2="C" class3="C" angle="1.98968" k="519.65"/>
  </HarmonicAngleForce>
  <PeriodicTorsionForce>
    <Proper class1="C" class2="C" class3="C" class4="C" periodicity1="1" phase1="0" k1="2.95188"
            periodicity2="2" phase2="0" k2="0.56696" periodicity3="3" phase3="0" k3="6.57941"/>
  </PeriodicTorsionForce>
  <NonbondedForce coulomb14scale="0" lj14scale="0">
    <Atom type="methyl" charge="0" sigma="0.375" epsilon="0.8148"/>
    <Atom type="methylene" charge="0" sigma="0.395" epsilon="0.3825"/>
  </NonbondedForce>
</ForceField>
