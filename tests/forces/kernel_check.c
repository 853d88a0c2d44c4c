/* Compares the kernels that the processor prefers with the plain loops, without cmocka. tests/run-neon builds it. */
#include "support/reference_field.h"
#include "support/synthetic.h"

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv)
{
    if (argc != 2 || strcmp(argv[1], km_kernel_name()) != 0) {
        fprintf(stderr, "usage: kernel_check KERNEL, where KERNEL is the one in use: %s\n", km_kernel_name());
        return 2;
    }
    const struct {
        int n_molecules, atoms_each, threads;
    } cases[] = {{1, 5, 1}, {1, 33, 1}, {2, 130, 2}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        km_molecules molecules = synthetic_molecules(k, cases[k].n_molecules, cases[k].atoms_each);
        km_error err;
        km_status status = compare_with_reference(&molecules, cases[k].threads, &err);
        if (status == KM_OK)
            status = compare_born_cutoff(&molecules, cases[k].threads, &err);
        synthetic_free(&molecules);
        if (status != KM_OK) {
            fprintf(stderr, "%s\n", err.message);
            return 1;
        }
    }
    printf("The %s kernels agree with the plain loops.\n", km_kernel_name());
    return 0;
}
