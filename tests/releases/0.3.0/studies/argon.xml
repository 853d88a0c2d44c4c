<ForceField>
 <!-- Argon as a Lennard-Jones atom, with the customary sigma = 0.3405 nm and epsilon / k = 119.8 K. -->
 <AtomTypes>
  <Type name="Ar" class="Ar" element="Ar" mass="39.948"/>
 </AtomTypes>
 <Residues>
  <Residue name="AR">
   <Atom name="AR" type="Ar"/>
  </Residue>
 </Residues>
 <NonbondedForce coulomb14scale="0.833333" lj14scale="0.5">
  <Atom type="Ar" charge="0" sigma="0.3405" epsilon="0.99607"/>
 </NonbondedForce>
</ForceField>
