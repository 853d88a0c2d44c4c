<!--
Proteins, RNA, DNA, water and ions. Each part credits its authors. Written by tools/make_amber14.py from the figures
of AmberTools 17, as OpenMM tabulates them. Units are nm, rad, Da, kJ/mol and e.
-->
<ForceField>
 <Include file="amber14/ff14SB.xml"/>
 <Include file="amber14/OL3.xml"/>
 <Include file="amber14/OL15.xml"/>
 <Include file="amber14/tip3p.xml"/>
 <Include file="amber14/phosaa14SB.xml"/>
</ForceField>
