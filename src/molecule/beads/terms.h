/* What a family of bead models makes its topology with. */
#ifndef KM_MOLECULE_BEADS_TERMS_H
#define KM_MOLECULE_BEADS_TERMS_H

#include "base/error.h"
#include "base/math/vec3.h"
#include "molecule/beads/beads.h"
#include "molecule/space/grid.h"

typedef struct km_bead_spring {
    double k, rest;
} km_bead_spring;

typedef struct km_network_def {
    double k, reach;
} km_network_def;

typedef struct km_bead_builder {
    const km_bead_job *job;
    const km_bead_model *model;
    km_structure *s;
    km_parameters *out;
    km_arena scratch;
    int *chain;      /* for each residue */
    bool *in_domain; /* for each bead */
    km_map tied;     /* pairs of beads */
    int *near;       /* what km_gather_near_beads finds */
} km_bead_builder;

static inline int km_backbone_bead(const km_bead_builder *b, int residue) { return b->s->residues[residue].first_atom; }

/* Whether this many residues lie before one in its chain. */
static inline bool km_follows_in_chain(const km_bead_builder *b, int residue, int count)
{
    return residue >= count && b->chain[residue - count] == b->chain[residue];
}

static inline double km_bead_distance(const km_bead_builder *b, int i, int j)
{
    return km_distance(b->s->positions[i], b->s->positions[j]);
}

void km_set_bead(km_bead_builder *b, int bead, const char *type_name);

/* Each of these also excludes the term's two ends. A native pair, which is a spring of a network or a contact, is added
 * only once, at the distance that it has. */
void km_add_bead_term(km_bead_builder *b, km_form form, const int beads[], const double values[]);
void km_add_bead_bond(km_bead_builder *b, int i, int j, km_bead_spring spring);
void km_add_bead_angle(km_bead_builder *b, int last_residue, km_bead_spring spring);
void km_add_native_pair(km_bead_builder *b, km_form form, int i, int j, double strength);

/* Of the entry's domains, given or found, whose beads it marks as in_domain. With no `of_rna`, RNA takes none. */
km_status km_add_networks(km_bead_builder *b, km_network_def def, const km_network_def *of_rna, km_error *err);

/* What HPS and Mpipi share: a bead for each residue, and electrostatics that are cut off without a shift. */
typedef struct km_one_bead_values {
    km_bead_spring bond;
    km_network_def network;
    double electrostatic_cutoff, kappa, permittivity[5];
} km_one_bead_values;

#define KM_ONE_BEAD_SETTINGS                                                                      \
    {"bond", KM_VALUE_AT(km_one_bead_values, bond), .ranges = "kl"},                              \
        {"network", KM_VALUE_AT(km_one_bead_values, network), .ranges = "ks"},                    \
        {"electrostatic", KM_VALUE_AT(km_one_bead_values, electrostatic_cutoff), .ranges = "lk"}, \
    {                                                                                             \
        "permittivity", KM_VALUE_AT(km_one_bead_values, permittivity), .ranges = "xxxxx"          \
    }

/* The family's values begin with those. */
km_status km_add_one_bead_chains(km_bead_builder *b, km_bead_spring rna_bond, km_pair_sum vdw, km_error *err);

/* An empty grid for a structure's atoms, which is periodic if they were wrapped. */
bool km_start_bead_grid(km_bead_builder *b, const km_structure *s, double radius, km_grid *grid);
km_status km_gather_near_beads(km_bead_builder *b, const km_structure *s, const km_grid *grid, int atom, double radius,
                               int *count, km_error *err);

#endif
