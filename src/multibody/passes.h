/* Passes over the bodies, shared among threads. A task gets some consecutive bodies, and a number below KM_MAX_PARTS
 * that no task running beside it has. */
#ifndef KM_MULTIBODY_PASSES_H
#define KM_MULTIBODY_PASSES_H

#include "multibody/kinematics.h"

typedef void km_body_task(void *context, km_span bodies, int number);

/* With no `spans`, the bodies are cut into `count` equal batches. */
void km_share_bodies(const km_kinematics *kin, int count, const km_span spans[], km_body_task *task, void *context);

KM_INLINE void km_for_each_span(const km_kinematics *kin, int count, const km_span spans[], km_body_task *task,
                                void *context)
{
    if (kin->threads > 1 && count > 1)
        km_share_bodies(kin, count, spans, task, context);
    else
        for (int k = 0; k < count; k++)
            task(context, spans[k], k);
}

KM_INLINE void km_for_each_part(const km_kinematics *kin, km_body_task *task, void *context)
{
    km_for_each_span(kin, kin->tree->n_parts, kin->tree->parts, task, context);
}

KM_INLINE void km_for_each_trunk(const km_kinematics *kin, km_body_task *task, void *context)
{
    km_for_each_span(kin, kin->tree->n_trunks, kin->tree->trunks, task, context);
}

/* For a task that goes up through its bodies, and reads what was done for their parents. */
KM_INLINE void km_sweep_outward(const km_kinematics *kin, km_body_task *task, void *context)
{
    km_for_each_trunk(kin, task, context);
    km_for_each_part(kin, task, context);
}

/* For one that goes down through them, and adds to what their parents have, unless that is ground. */
KM_INLINE void km_sweep_inward(const km_kinematics *kin, km_body_task *task, void *context)
{
    km_for_each_part(kin, task, context);
    km_for_each_trunk(kin, task, context);
}

/* At least one for each thread that sweeps, which then keeps much the same bodies in its cache. */
KM_INLINE int km_count_batches(const km_kinematics *kin)
{
    enum { BODIES_PER_THREAD = 400 };
    const int threads = kin->threads < KM_MAX_PARTS ? kin->threads : KM_MAX_PARTS, n_parts = kin->tree->n_parts;
    if (threads <= n_parts)
        return threads;
    const int worth_it = km_threads_for(threads, (size_t)kin->tree->n_bodies, BODIES_PER_THREAD);
    return worth_it > n_parts ? worth_it : n_parts;
}

/* For work in which no body waits for another. */
KM_INLINE void km_for_each_batch(const km_kinematics *kin, km_body_task *task, void *context)
{
    const int count = km_count_batches(kin);
    if (count > 1)
        km_share_bodies(kin, count, NULL, task, context);
    else
        task(context, (km_span){1, kin->tree->n_bodies}, 0);
}

/* The mobilities of these bodies. */
KM_INLINE km_span km_mobilities_of(const km_tree *tree, km_span bodies)
{
    if (bodies.begin == bodies.end)
        return (km_span){0, 0};
    const km_joint *last = &tree->joints[bodies.end - 1];
    return (km_span){tree->joints[bodies.begin].first_u, last->first_u + last->nu};
}

#endif
