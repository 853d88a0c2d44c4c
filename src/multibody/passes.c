#include "multibody/passes.h"

typedef struct pass {
    int n_bodies, count;
    const km_span *spans;
    km_body_task *task;
    void *context;
} pass;

static void run_one(void *context, int k)
{
    const pass *p = context;
    const km_span batch = km_part_of(p->n_bodies - 1, k, p->count);
    p->task(p->context, p->spans ? p->spans[k] : (km_span){batch.begin + 1, batch.end + 1}, k);
}

void km_share_bodies(const km_kinematics *kin, int count, const km_span spans[], km_body_task *task, void *context)
{
    km_run_tasks(kin->threads, count, run_one, &(pass){kin->tree->n_bodies, count, spans, task, context});
}
