<!--
Water and ions. Jorgensen et al., J. Chem. Phys. 79, 926 (1983); Joung and Cheatham, J. Phys. Chem. B 112, 9020
(2008); Li, Roberts, Chakravorty and Merz, J. Chem. Theory Comput. 9, 2733 (2013); Li, Song and Merz, J. Phys. Chem.
B 119, 883 (2015). Written by tools/make_amber14.py from the figures of AmberTools 17, as OpenMM tabulates them.
Units are nm, rad, Da, kJ/mol and e.
-->
<ForceField>
 <AtomTypes>
  <Type name="tip3p_standard-Li+" class="tip3p_standard-Li+" element="Li" mass="6.94"/>
  <Type name="tip3p_standard-Na+" class="tip3p_standard-Na+" element="Na" mass="22.99"/>
  <Type name="tip3p_standard-K+" class="tip3p_standard-K+" element="K" mass="39.1"/>
  <Type name="tip3p_standard-Rb+" class="tip3p_standard-Rb+" element="Rb" mass="85.47"/>
  <Type name="tip3p_standard-Cs+" class="tip3p_standard-Cs+" element="Cs" mass="132.91"/>
  <Type name="tip3p_standard-F-" class="tip3p_standard-F-" element="F" mass="19.0"/>
  <Type name="tip3p_standard-Cl-" class="tip3p_standard-Cl-" element="Cl" mass="35.45"/>
  <Type name="tip3p_standard-Br-" class="tip3p_standard-Br-" element="Br" mass="79.9"/>
  <Type name="tip3p_standard-I-" class="tip3p_standard-I-" element="I" mass="126.9"/>
  <Type name="tip3p_standard-Be2+" class="tip3p_standard-Be2+" element="Be" mass="9.01"/>
  <Type name="tip3p_standard-Cu2+" class="tip3p_standard-Cu2+" element="Cu" mass="63.55"/>
  <Type name="tip3p_standard-Ni2+" class="tip3p_standard-Ni2+" element="Ni" mass="58.69"/>
  <Type name="tip3p_standard-Pt2+" class="tip3p_standard-Pt2+" element="Pt" mass="195.08"/>
  <Type name="tip3p_standard-Zn2+" class="tip3p_standard-Zn2+" element="Zn" mass="65.4"/>
  <Type name="tip3p_standard-Co2+" class="tip3p_standard-Co2+" element="Co" mass="58.93"/>
  <Type name="tip3p_standard-Pd2+" class="tip3p_standard-Pd2+" element="Pd" mass="106.42"/>
  <Type name="tip3p_standard-Ag2+" class="tip3p_standard-Ag2+" element="Ag" mass="107.87"/>
  <Type name="tip3p_standard-Cr2+" class="tip3p_standard-Cr2+" element="Cr" mass="52.0"/>
  <Type name="tip3p_standard-Fe2+" class="tip3p_standard-Fe2+" element="Fe" mass="55.85"/>
  <Type name="tip3p_standard-Mg2+" class="tip3p_standard-Mg2+" element="Mg" mass="24.305"/>
  <Type name="tip3p_standard-V2+" class="tip3p_standard-V2+" element="V" mass="50.94"/>
  <Type name="tip3p_standard-Mn2+" class="tip3p_standard-Mn2+" element="Mn" mass="54.94"/>
  <Type name="tip3p_standard-Hg2+" class="tip3p_standard-Hg2+" element="Hg" mass="200.59"/>
  <Type name="tip3p_standard-Cd2+" class="tip3p_standard-Cd2+" element="Cd" mass="112.41"/>
  <Type name="tip3p_standard-Yb2+" class="tip3p_standard-Yb2+" element="Yb" mass="173.05"/>
  <Type name="tip3p_standard-Ca2+" class="tip3p_standard-Ca2+" element="Ca" mass="40.08"/>
  <Type name="tip3p_standard-Sn2+" class="tip3p_standard-Sn2+" element="Sn" mass="118.71"/>
  <Type name="tip3p_standard-Pb2+" class="tip3p_standard-Pb2+" element="Pb" mass="207.2"/>
  <Type name="tip3p_standard-Eu2+" class="tip3p_standard-Eu2+" element="Eu" mass="151.96"/>
  <Type name="tip3p_standard-Sr2+" class="tip3p_standard-Sr2+" element="Sr" mass="87.62"/>
  <Type name="tip3p_standard-Sm2+" class="tip3p_standard-Sm2+" element="Sm" mass="150.36"/>
  <Type name="tip3p_standard-Ba2+" class="tip3p_standard-Ba2+" element="Ba" mass="137.33"/>
  <Type name="tip3p_standard-Ra2+" class="tip3p_standard-Ra2+" element="Ra" mass="226.03"/>
  <Type name="tip3p_standard-Al3+" class="tip3p_standard-Al3+" element="Al" mass="26.98"/>
  <Type name="tip3p_standard-Fe3+" class="tip3p_standard-Fe3+" element="Fe" mass="55.85"/>
  <Type name="tip3p_standard-Cr3+" class="tip3p_standard-Cr3+" element="Cr" mass="52.0"/>
  <Type name="tip3p_standard-In3+" class="tip3p_standard-In3+" element="In" mass="114.82"/>
  <Type name="tip3p_standard-Tl3+" class="tip3p_standard-Tl3+" element="Tl" mass="204.38"/>
  <Type name="tip3p_standard-Y3+" class="tip3p_standard-Y3+" element="Y" mass="88.91"/>
  <Type name="tip3p_standard-La3+" class="tip3p_standard-La3+" element="La" mass="138.91"/>
  <Type name="tip3p_standard-Ce3+" class="tip3p_standard-Ce3+" element="Ce" mass="140.12"/>
  <Type name="tip3p_standard-Pr3+" class="tip3p_standard-Pr3+" element="Pr" mass="140.91"/>
  <Type name="tip3p_standard-Nd3+" class="tip3p_standard-Nd3+" element="Nd" mass="144.24"/>
  <Type name="tip3p_standard-Sm3+" class="tip3p_standard-Sm3+" element="Sm" mass="150.36"/>
  <Type name="tip3p_standard-Eu3+" class="tip3p_standard-Eu3+" element="Eu" mass="151.96"/>
  <Type name="tip3p_standard-Gd3+" class="tip3p_standard-Gd3+" element="Gd" mass="157.25"/>
  <Type name="tip3p_standard-Tb3+" class="tip3p_standard-Tb3+" element="Tb" mass="158.93"/>
  <Type name="tip3p_standard-Dy3+" class="tip3p_standard-Dy3+" element="Dy" mass="162.5"/>
  <Type name="tip3p_standard-Er3+" class="tip3p_standard-Er3+" element="Er" mass="167.26"/>
  <Type name="tip3p_standard-Tm3+" class="tip3p_standard-Tm3+" element="Tm" mass="168.93"/>
  <Type name="tip3p_standard-Lu3+" class="tip3p_standard-Lu3+" element="Lu" mass="174.97"/>
  <Type name="tip3p_standard-Hf4+" class="tip3p_standard-Hf4+" element="Hf" mass="178.49"/>
  <Type name="tip3p_standard-Zr4+" class="tip3p_standard-Zr4+" element="Zr" mass="91.22"/>
  <Type name="tip3p_standard-Ce4+" class="tip3p_standard-Ce4+" element="Ce" mass="140.12"/>
  <Type name="tip3p_standard-U4+" class="tip3p_standard-U4+" element="U" mass="238.03"/>
  <Type name="tip3p_standard-Pu4+" class="tip3p_standard-Pu4+" element="Pu" mass="244.06"/>
  <Type name="tip3p_standard-Th4+" class="tip3p_standard-Th4+" element="Th" mass="232.04"/>
  <Type name="tip3p-O" class="tip3p-O" element="O" mass="15.99943"/>
  <Type name="tip3p-H" class="tip3p-H" element="H" mass="1.007947"/>
 </AtomTypes>
 <NonbondedForce coulomb14scale="0.8333333333333334" lj14scale="0.5">
  <UseAttributeFromResidue name="charge"/>
  <Atom type="tip3p_standard-Li+" epsilon="0.1171084864" sigma="0.18263423721877"/>
  <Atom type="tip3p_standard-Na+" epsilon="0.3658460312" sigma="0.24392806902682"/>
  <Atom type="tip3p_standard-K+" epsilon="0.8103692536" sigma="0.30379646288586"/>
  <Atom type="tip3p_standard-Rb+" epsilon="1.3716068296" sigma="0.32303987519769"/>
  <Atom type="tip3p_standard-Cs+" epsilon="1.7009608496" sigma="0.35208317340906"/>
  <Atom type="tip3p_standard-F-" epsilon="0.014074976" sigma="0.41034794957544"/>
  <Atom type="tip3p_standard-Cl-" epsilon="0.148912744" sigma="0.44776569573733"/>
  <Atom type="tip3p_standard-Br-" epsilon="0.2454141936" sigma="0.464692771382"/>
  <Atom type="tip3p_standard-I-" epsilon="0.2246038144" sigma="0.50959406677627"/>
  <Atom type="tip3p_standard-Be2+" epsilon="1.65268e-05" sigma="0.17033983490843"/>
  <Atom type="tip3p_standard-Cu2+" epsilon="0.00621311448" sigma="0.21702292773899"/>
  <Atom type="tip3p_standard-Ni2+" epsilon="0.0109754688" sigma="0.22361557825323"/>
  <Atom type="tip3p_standard-Pt2+" epsilon="0.01287174128" sigma="0.22557555543313"/>
  <Atom type="tip3p_standard-Zn2+" epsilon="0.01381916624" sigma="0.22646645415127"/>
  <Atom type="tip3p_standard-Co2+" epsilon="0.02024604128" sigma="0.23145548697286"/>
  <Atom type="tip3p_standard-Pd2+" epsilon="0.02133593144" sigma="0.23216820594737"/>
  <Atom type="tip3p_standard-Ag2+" epsilon="0.03225734296" sigma="0.2380481374871"/>
  <Atom type="tip3p_standard-Cr2+" epsilon="0.03632456752" sigma="0.23982993492338"/>
  <Atom type="tip3p_standard-Fe2+" epsilon="0.03940482832" sigma="0.24107719312878"/>
  <Atom type="tip3p_standard-Mg2+" epsilon="0.04268671608" sigma="0.24232445133417"/>
  <Atom type="tip3p_standard-V2+" epsilon="0.04465579016" sigma="0.24303717030868"/>
  <Atom type="tip3p_standard-Mn2+" epsilon="0.0705719464" sigma="0.25069889928469"/>
  <Atom type="tip3p_standard-Hg2+" epsilon="0.0705719464" sigma="0.25069889928469"/>
  <Atom type="tip3p_standard-Cd2+" epsilon="0.07419972544" sigma="0.25158979800283"/>
  <Atom type="tip3p_standard-Yb2+" epsilon="0.426181194" sigma="0.29257113903729"/>
  <Atom type="tip3p_standard-Ca2+" epsilon="0.4432056808" sigma="0.29381839724268"/>
  <Atom type="tip3p_standard-Sn2+" epsilon="0.48608615792" sigma="0.29684745288436"/>
  <Atom type="tip3p_standard-Pb2+" epsilon="0.71203621616" sigma="0.31092365263098"/>
  <Atom type="tip3p_standard-Eu2+" epsilon="0.89855232544" sigma="0.32107989801778"/>
  <Atom type="tip3p_standard-Sr2+" epsilon="0.92601852816" sigma="0.3225053359668"/>
  <Atom type="tip3p_standard-Sm2+" epsilon="0.95724882464" sigma="0.32410895365946"/>
  <Atom type="tip3p_standard-Ba2+" epsilon="1.70140719872" sigma="0.35974490238507"/>
  <Atom type="tip3p_standard-Ra2+" epsilon="1.70140719872" sigma="0.35974490238507"/>
  <Atom type="tip3p_standard-Al3+" epsilon="0.04721589608" sigma="0.24392806902682"/>
  <Atom type="tip3p_standard-Fe3+" epsilon="0.09989325104" sigma="0.2571133700553"/>
  <Atom type="tip3p_standard-Cr3+" epsilon="0.07644268416" sigma="0.25212433723372"/>
  <Atom type="tip3p_standard-In3+" epsilon="0.15168878616" sigma="0.26566599774945"/>
  <Atom type="tip3p_standard-Tl3+" epsilon="0.2750155752" sigma="0.27992037723969"/>
  <Atom type="tip3p_standard-Y3+" epsilon="0.39786810784" sigma="0.29043298211375"/>
  <Atom type="tip3p_standard-La3+" epsilon="0.7530346464" sigma="0.31323998929814"/>
  <Atom type="tip3p_standard-Ce3+" epsilon="0.83118754056" sigma="0.31751630314522"/>
  <Atom type="tip3p_standard-Pr3+" epsilon="0.82455891304" sigma="0.31715994365796"/>
  <Atom type="tip3p_standard-Nd3+" epsilon="0.64794725224" sigma="0.30718187801479"/>
  <Atom type="tip3p_standard-Sm3+" epsilon="0.60967151816" sigma="0.30486554134762"/>
  <Atom type="tip3p_standard-Eu3+" epsilon="0.62426246504" sigma="0.30575644006576"/>
  <Atom type="tip3p_standard-Gd3+" epsilon="0.46563832232" sigma="0.29542201493534"/>
  <Atom type="tip3p_standard-Tb3+" epsilon="0.4991058036" sigma="0.2977383516025"/>
  <Atom type="tip3p_standard-Dy3+" epsilon="0.41424963936" sigma="0.29168024031915"/>
  <Atom type="tip3p_standard-Er3+" epsilon="0.40953067312" sigma="0.29132388083189"/>
  <Atom type="tip3p_standard-Tm3+" epsilon="0.43830358088" sigma="0.29346203775543"/>
  <Atom type="tip3p_standard-Lu3+" epsilon="0.38639884336" sigma="0.28954208339561"/>
  <Atom type="tip3p_standard-Hf4+" epsilon="0.33197918712" sigma="0.28508758980491"/>
  <Atom type="tip3p_standard-Zr4+" epsilon="0.3510058016" sigma="0.28669120749756"/>
  <Atom type="tip3p_standard-Ce4+" epsilon="0.77874118424" sigma="0.31466542724717"/>
  <Atom type="tip3p_standard-U4+" epsilon="0.86462991784" sigma="0.3192981005815"/>
  <Atom type="tip3p_standard-Pu4+" epsilon="0.73399083568" sigma="0.31217091083637"/>
  <Atom type="tip3p_standard-Th4+" epsilon="0.79172593536" sigma="0.31537814622168"/>
  <Atom type="tip3p-O" epsilon="0.635968" sigma="0.31507524065751"/>
  <Atom type="tip3p-H" epsilon="0" sigma="1"/>
 </NonbondedForce>
 <HarmonicBondForce>
  <Bond type1="tip3p-O" type2="tip3p-H" k="462750.4" length="0.09572"/>
 </HarmonicBondForce>
 <HarmonicAngleForce>
  <Angle type1="tip3p-H" type2="tip3p-O" type3="tip3p-H" angle="1.82421813418" k="836.8"/>
 </HarmonicAngleForce>
 <Residues>
  <Residue name="AL">
   <Atom name="AL" type="tip3p_standard-Al3+" charge="3"/>
  </Residue>
  <Residue name="Ag">
   <Atom name="Ag" type="tip3p_standard-Ag2+" charge="2"/>
  </Residue>
  <Residue name="BA">
   <Atom name="BA" type="tip3p_standard-Ba2+" charge="2"/>
  </Residue>
  <Residue name="BR">
   <Atom name="BR" type="tip3p_standard-Br-" charge="-1"/>
  </Residue>
  <Residue name="Be">
   <Atom name="Be" type="tip3p_standard-Be2+" charge="2"/>
  </Residue>
  <Residue name="CA">
   <Atom name="CA" type="tip3p_standard-Ca2+" charge="2"/>
  </Residue>
  <Residue name="CD">
   <Atom name="CD" type="tip3p_standard-Cd2+" charge="2"/>
  </Residue>
  <Residue name="CE">
   <Atom name="CE" type="tip3p_standard-Ce3+" charge="3"/>
  </Residue>
  <Residue name="CL">
   <Atom name="CL" type="tip3p_standard-Cl-" charge="-1"/>
  </Residue>
  <Residue name="CO">
   <Atom name="CO" type="tip3p_standard-Co2+" charge="2"/>
  </Residue>
  <Residue name="CR">
   <Atom name="CR" type="tip3p_standard-Cr3+" charge="3"/>
  </Residue>
  <Residue name="CS">
   <Atom name="CS" type="tip3p_standard-Cs+" charge="1"/>
  </Residue>
  <Residue name="CU">
   <Atom name="CU" type="tip3p_standard-Cu2+" charge="2"/>
  </Residue>
  <Residue name="Ce">
   <Atom name="Ce" type="tip3p_standard-Ce4+" charge="4"/>
  </Residue>
  <Residue name="Cr">
   <Atom name="Cr" type="tip3p_standard-Cr2+" charge="2"/>
  </Residue>
  <Residue name="Dy">
   <Atom name="Dy" type="tip3p_standard-Dy3+" charge="3"/>
  </Residue>
  <Residue name="EU">
   <Atom name="EU" type="tip3p_standard-Eu2+" charge="2"/>
  </Residue>
  <Residue name="EU3">
   <Atom name="EU3" type="tip3p_standard-Eu3+" charge="3"/>
  </Residue>
  <Residue name="Er">
   <Atom name="Er" type="tip3p_standard-Er3+" charge="3"/>
  </Residue>
  <Residue name="F">
   <Atom name="F" type="tip3p_standard-F-" charge="-1"/>
  </Residue>
  <Residue name="FE">
   <Atom name="FE" type="tip3p_standard-Fe3+" charge="3"/>
  </Residue>
  <Residue name="FE2">
   <Atom name="FE2" type="tip3p_standard-Fe2+" charge="2"/>
  </Residue>
  <Residue name="GD3">
   <Atom name="GD" type="tip3p_standard-Gd3+" charge="3"/>
  </Residue>
  <Residue name="HG">
   <Atom name="HG" type="tip3p_standard-Hg2+" charge="2"/>
  </Residue>
  <Residue name="Hf">
   <Atom name="Hf" type="tip3p_standard-Hf4+" charge="4"/>
  </Residue>
  <Residue name="IN">
   <Atom name="IN" type="tip3p_standard-In3+" charge="3"/>
  </Residue>
  <Residue name="IOD">
   <Atom name="I" type="tip3p_standard-I-" charge="-1"/>
  </Residue>
  <Residue name="K">
   <Atom name="K" type="tip3p_standard-K+" charge="1"/>
  </Residue>
  <Residue name="LA">
   <Atom name="LA" type="tip3p_standard-La3+" charge="3"/>
  </Residue>
  <Residue name="LI">
   <Atom name="LI" type="tip3p_standard-Li+" charge="1"/>
  </Residue>
  <Residue name="LU">
   <Atom name="LU" type="tip3p_standard-Lu3+" charge="3"/>
  </Residue>
  <Residue name="MG">
   <Atom name="MG" type="tip3p_standard-Mg2+" charge="2"/>
  </Residue>
  <Residue name="MN">
   <Atom name="MN" type="tip3p_standard-Mn2+" charge="2"/>
  </Residue>
  <Residue name="NA">
   <Atom name="NA" type="tip3p_standard-Na+" charge="1"/>
  </Residue>
  <Residue name="NI">
   <Atom name="NI" type="tip3p_standard-Ni2+" charge="2"/>
  </Residue>
  <Residue name="Nd">
   <Atom name="Nd" type="tip3p_standard-Nd3+" charge="3"/>
  </Residue>
  <Residue name="PB">
   <Atom name="PB" type="tip3p_standard-Pb2+" charge="2"/>
  </Residue>
  <Residue name="PD">
   <Atom name="PD" type="tip3p_standard-Pd2+" charge="2"/>
  </Residue>
  <Residue name="PR">
   <Atom name="PR" type="tip3p_standard-Pr3+" charge="3"/>
  </Residue>
  <Residue name="PT">
   <Atom name="PT" type="tip3p_standard-Pt2+" charge="2"/>
  </Residue>
  <Residue name="Pu">
   <Atom name="Pu" type="tip3p_standard-Pu4+" charge="4"/>
  </Residue>
  <Residue name="RB">
   <Atom name="RB" type="tip3p_standard-Rb+" charge="1"/>
  </Residue>
  <Residue name="Ra">
   <Atom name="Ra" type="tip3p_standard-Ra2+" charge="2"/>
  </Residue>
  <Residue name="SM">
   <Atom name="SM" type="tip3p_standard-Sm3+" charge="3"/>
  </Residue>
  <Residue name="SR">
   <Atom name="SR" type="tip3p_standard-Sr2+" charge="2"/>
  </Residue>
  <Residue name="Sm">
   <Atom name="Sm" type="tip3p_standard-Sm2+" charge="2"/>
  </Residue>
  <Residue name="Sn">
   <Atom name="Sn" type="tip3p_standard-Sn2+" charge="2"/>
  </Residue>
  <Residue name="TB">
   <Atom name="TB" type="tip3p_standard-Tb3+" charge="3"/>
  </Residue>
  <Residue name="Th">
   <Atom name="Th" type="tip3p_standard-Th4+" charge="4"/>
  </Residue>
  <Residue name="Tl">
   <Atom name="Tl" type="tip3p_standard-Tl3+" charge="3"/>
  </Residue>
  <Residue name="Tm">
   <Atom name="Tm" type="tip3p_standard-Tm3+" charge="3"/>
  </Residue>
  <Residue name="U4+">
   <Atom name="U" type="tip3p_standard-U4+" charge="4"/>
  </Residue>
  <Residue name="V2+">
   <Atom name="V2+" type="tip3p_standard-V2+" charge="2"/>
  </Residue>
  <Residue name="Y">
   <Atom name="Y" type="tip3p_standard-Y3+" charge="3"/>
  </Residue>
  <Residue name="YB2">
   <Atom name="YB2" type="tip3p_standard-Yb2+" charge="2"/>
  </Residue>
  <Residue name="ZN">
   <Atom name="ZN" type="tip3p_standard-Zn2+" charge="2"/>
  </Residue>
  <Residue name="Zr">
   <Atom name="Zr" type="tip3p_standard-Zr4+" charge="4"/>
  </Residue>
  <Residue name="HOH">
   <Atom name="O" type="tip3p-O" charge="-0.834"/>
   <Atom name="H1" type="tip3p-H" charge="0.417"/>
   <Atom name="H2" type="tip3p-H" charge="0.417"/>
   <Bond atomName1="O" atomName2="H1"/><Bond atomName1="O" atomName2="H2"/>
  </Residue>
 </Residues>
</ForceField>
