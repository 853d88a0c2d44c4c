/* kinemol: molecular dynamics on a multibody tree. This header brings in the whole API. */
#ifndef KINEMOL_H
#define KINEMOL_H

#include <kinemol/analysis.h>
#include <kinemol/base.h>
#include <kinemol/box.h>
#include <kinemol/checkpoint.h>
#include <kinemol/custom.h>
#include <kinemol/density.h>
#include <kinemol/force_arrays.h>
#include <kinemol/forcefield.h>
#include <kinemol/forces.h>
#include <kinemol/input.h>
#include <kinemol/modes.h>
#include <kinemol/molecules.h>
#include <kinemol/open.h>
#include <kinemol/parameters.h>
#include <kinemol/postprocess.h>
#include <kinemol/prepare.h>
#include <kinemol/pulling.h>
#include <kinemol/quantities.h>
#include <kinemol/restraints.h>
#include <kinemol/sampling.h>
#include <kinemol/simulation.h>
#include <kinemol/state.h>
#include <kinemol/studies.h>
#include <kinemol/system.h>
#include <kinemol/topology.h>

#endif
