#include "formats/structure/extra_points.h"

#include "base/error.h"
#include "molecule/virtual_sites.h"

#include <math.h>
#include <string.h>

/* Gives each atom that has one bond its length, and the atom between two that are held apart their distance. */
static void measure(const km_structure *s, const km_parameters *p, double length[], double width[])
{
    for (const km_bond_term *bond = p->bonds; bond && bond < p->bonds + p->n_bonds; bond++) {
        const int i = bond->atom[0], j = bond->atom[1];
        if (km_are_bonded(s, i, j))
            length[km_count_bonds(s, i) == 1 ? i : j] = bond->length;
        else if (km_count_bonds(s, i) == 1)
            width[s->neighbours[s->first_neighbour[i]]] = bond->length;
    }
    for (const km_angle_term *angle = p->angles; angle && angle < p->angles + p->n_angles; angle++)
        if (width[angle->atom[1]] == 0 && !km_has_virtual_end(s, angle->atom[0], angle->atom[2]))
            width[angle->atom[1]] = 2 * length[angle->atom[0]] * sin(angle->angle / 2);
}

/* One point lies on the bisector. Two lie behind the oxygen, at the tetrahedral angle to each other. */
static bool construct(const km_structure *s, int site, const double length[], const double width[], km_parameters *p)
{
    if (km_count_bonds(s, site) != 1)
        return false;
    const int oxygen = s->neighbours[s->first_neighbour[site]];
    int parents[3] = {oxygen}, n_parents = 1, n_sites = 0, n_earlier = 0;
    for (int k = s->first_neighbour[oxygen]; k < s->first_neighbour[oxygen + 1]; k++) {
        const int atom = s->neighbours[k];
        if (km_count_bonds(s, atom) != 1 || (!s->atoms[atom].is_virtual && n_parents == 3))
            return false;
        if (s->atoms[atom].is_virtual)
            n_sites++, n_earlier += atom < site;
        else
            parents[n_parents++] = atom;
    }
    if (n_parents != 3 || n_sites > 2 || length[parents[1]] != length[parents[2]] || s->atoms[oxygen].is_virtual)
        return false;
    const double side = length[parents[1]], height = sqrt(side * side - width[oxygen] * width[oxygen] / 4);
    const double along = length[site] / height / 2, behind = -along / sqrt(3);
    const double across = (n_earlier ? 1 : -1) * length[site] * sqrt(2.0 / 3) / (height * width[oxygen]);
    if (n_sites == 1)
        km_add_virtual_site(p, KM_SITE_3, site, parents, (double[]){along, along});
    else
        km_add_virtual_site(p, KM_SITE_3OUT, site, parents, (double[]){behind, behind, across});
    return isfinite(across);
}

static void drop_terms(const km_structure *s, km_form form, km_parameters *p)
{
    int count = 0;
    for (int t = 0; t < p->n_terms[form]; t++) {
        const int *atoms = km_term_atoms(p, form, t);
        if (!km_has_virtual_end(s, atoms[0], atoms[km_forms[form].n_atoms - 1]))
            memmove(km_term_atoms(p, form, count++), atoms, km_term_size(form));
    }
    p->n_terms[form] = count;
}

km_status km_construct_extra_points(const km_structure *s, km_parameters *p, km_error *err)
{
    if (km_count_real_atoms(s, 0, s->n_atoms) == s->n_atoms)
        return KM_OK;
    km_arena scratch = {0};
    double *length = KM_NEW(&scratch, double, s->n_atoms), *width = KM_NEW(&scratch, double, s->n_atoms);
    km_status status = scratch.failed ? km_no_memory(err, "the extra points") : KM_OK;
    if (!scratch.failed)
        measure(s, p, length, width);
    for (int i = 0; !scratch.failed && status == KM_OK && i < s->n_atoms; i++)
        if (s->atoms[i].is_virtual && !construct(s, i, length, width, p))
            status = km_fail(err, KM_ERR_INPUT,
                             "it has the extra point %s, and only those of four-site and five-site waters are "
                             "supported; convert the system to a GROMACS topology or OpenMM's XML",
                             km_atom_label(s, i).text);
    km_arena_free(&scratch);
    drop_terms(s, KM_BOND, p);
    drop_terms(s, KM_ANGLE, p);
    return status;
}
