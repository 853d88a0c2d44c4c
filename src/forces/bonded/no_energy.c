/* The forms to which the force field gives no energy. The system turns the last two into restraints and constraints. */
#include "forces/bonded/form.h"

const km_evaluator km_exclusion_form = {KM_TERM_VDW, NULL, NULL};
const km_evaluator km_position_form = {KM_TERM_BOND, NULL, NULL};
const km_evaluator km_fixed_length_form = {KM_TERM_BOND, NULL, NULL};
