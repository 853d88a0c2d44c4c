/* All that kinemol asks of Open Babel. Its globals are not safe for threads, so these calls take turns. */
#ifndef KM_MOLECULE_CHEMISTRY_OPEN_BABEL_H
#define KM_MOLECULE_CHEMISTRY_OPEN_BABEL_H

#include <kinemol/base.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "base/error.h"
#include "molecule/compound.h"

/* Reads the first molecule of a text in the format "smi", "sdf" or "mol2", in a Kekule form. */
km_status km_read_compound(const char *text, const char *format, km_arena *arena, km_compound *out, km_error *err);

typedef enum km_reading {
    KM_BY_GEOMETRY,
    KM_WITH_AROMATIC_RINGS, /* flat rings then get a Kekule form, in which a nitrogen with n_hydrogens has no double
                               bond */
    KM_BY_HYDROGENS         /* double bonds then go where the listed hydrogens leave room */
} km_reading;

/* Sets the bonds' orders from the atoms' positions. */
km_status km_perceive_bond_orders(km_compound *compound, km_reading reading, km_error *err);

/* Daylight's counts rings of any size; MDL's only those of six atoms with alternating bonds. */
typedef enum km_aromaticity { KM_DAYLIGHT, KM_MDL } km_aromaticity;

/* `atoms` are those that the pattern tags :1 to :4. */
typedef void km_match_visitor(void *user, int pattern, const int atoms[4]);

/* Visits every match of each SMARTS pattern in turn. The visitor must not call any function of this header. */
km_status km_match_smarts(const km_compound *compound, km_aromaticity aromaticity, const char *const patterns[],
                          int n_patterns, km_match_visitor *visit, void *user, km_error *err);

/* MMFF94's partial charges, or Gasteiger's if that has no type for an atom. Every hydrogen must be an atom. */
km_status km_partial_charges(const km_compound *compound, double charges[], bool *is_mmff, km_error *err);

double km_element_mass(int element);

#ifdef __cplusplus
}
#endif

#endif
