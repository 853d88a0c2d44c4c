#include "system/restraints/base_frame.h"

km_well km_base_well_default(void) { return (km_well){.stiffness = 1000, .max_force = 300}; }

km_vec3 km_point_in_base_frame(const km_base *base, km_vec3 p_B)
{
    const km_vec3 *own = km_base_form_of(base->letter)->position;
    return km_pose_apply_inverse(km_frame_through(own[0], own[1], own[2]), p_B);
}

/* In H the second atom is at (length, 0, 0), and the third at (x, y, 0). Small moves a and b of those two turn H by
 * ((b.z - a.z x / length) / y, -a.z / length, a.y / length), and the forces follow from the work of the torque. */
void km_spread_base_wrench(km_force_context *context, const km_base_frame *frame, double scale)
{
    const int *atom = frame->base->atom;
    const km_vec3 *at = context->state->atom_positions;
    const double length = km_distance(at[atom[0]], at[atom[1]]);
    const km_vec3 third = km_mat3_apply_transposed(frame->X_GH.R, km_sub(at[atom[2]], at[atom[0]]));
    const km_vec3 torque = km_scale(scale, km_mat3_apply_transposed(frame->X_GH.R, frame->wrench.angular));
    const double lift = torque.x / third.y;
    const km_vec3 on_second =
        km_mat3_apply(frame->X_GH.R, (km_vec3){0, torque.z / length, -(torque.y + lift * third.x) / length});
    const km_vec3 on_third = km_mat3_apply(frame->X_GH.R, (km_vec3){0, 0, lift});
    km_vec3 *forces = context->load->atom;
    forces[atom[0]] =
        km_add(forces[atom[0]], km_sub(km_scale(scale, frame->wrench.linear), km_add(on_second, on_third)));
    forces[atom[1]] = km_add(forces[atom[1]], on_second);
    forces[atom[2]] = km_add(forces[atom[2]], on_third);
}

km_status km_choose_base_image(km_system *system, const km_base bases[2], km_vec3 *edges, km_error *err)
{
    const km_start_place places[] = {km_start_of_point(system, km_point_at_atom(bases[0].atom[0])),
                                     km_start_of_point(system, km_point_at_atom(bases[1].atom[0]))};
    km_vec3 of_both[2] = {0};
    KM_TRY(km_choose_restraint_images(system, 2, places, of_both, err));
    *edges = of_both[1];
    return KM_OK;
}

static km_status base_of_residue(const km_system *system, int residue, km_base *out, km_error *err)
{
    const km_structure *s = &system->molecules->structure;
    if (system->molecules->is_coarse)
        return km_fail(err, KM_ERR_INPUT, "beads have no bases to turn; restrain their distances");
    if (!km_find_base(s, residue, out))
        return km_fail(err, KM_ERR_INPUT, "%s has no base of RNA or DNA", km_residue_label(s, residue).text);
    return KM_OK;
}

static km_status select_base(km_system *system, const char *selection, km_arena *scratch, km_base *out, km_error *err)
{
    km_atom_set set;
    KM_TRY(km_select_atom_set(system, selection, scratch, &set, err));
    const km_structure *s = &system->molecules->structure;
    const int first = s->atoms[set.atoms[0]].residue, last = s->atoms[set.atoms[set.count - 1]].residue;
    if (first != last)
        return km_fail(err, KM_ERR_INPUT,
                       "'%.200s' selects both %s and %s; name one nucleotide, as in `chain A and resid 8`", selection,
                       km_residue_label(s, first).text, km_residue_label(s, last).text);
    return base_of_residue(system, first, out, err);
}

km_status km_select_two_bases(km_system *system, const char *a, const char *b, km_base out[2], km_error *err)
{
    if (!a || !b)
        return km_fail(err, KM_ERR_INPUT, "give a selection for each of the two nucleotides");
    km_arena scratch = {0};
    km_status status = select_base(system, a, &scratch, &out[0], err);
    if (status == KM_OK)
        status = select_base(system, b, &scratch, &out[1], err);
    km_arena_free(&scratch);
    if (status == KM_OK && out[0].atom[0] == out[1].atom[0])
        return km_fail(err, KM_ERR_INPUT, "'%.200s' and '%.200s' are the same nucleotide", a, b);
    return status;
}

km_status km_select_nucleotides(km_system *system, const char *selection, km_nucleotides *out, km_error *err)
{
    km_arena *arena = &system->arena;
    km_atom_set set;
    KM_TRY(km_select_atom_set(system, selection ? selection : "nucleic", arena, &set, err));
    const km_structure *s = &system->molecules->structure;
    const int most = set.count < s->n_residues ? set.count : s->n_residues;
    *out =
        (km_nucleotides){.structure = s, .residues = KM_NEW(arena, int, most), .bases = KM_NEW(arena, km_base, most)};
    if (arena->failed)
        return km_no_memory(err, "the nucleotides");
    for (int k = 0; k < set.count; k++) {
        const int residue = s->atoms[set.atoms[k]].residue;
        if (s->residues[residue].kind != KM_RESIDUE_NUCLEIC || (k > 0 && s->atoms[set.atoms[k - 1]].residue == residue))
            continue;
        KM_TRY(base_of_residue(system, residue, &out->bases[out->count], err));
        out->residues[out->count++] = residue;
    }
    return out->count > 0 ? KM_OK : km_fail(err, KM_ERR_INPUT, "the selection holds no nucleotide");
}
