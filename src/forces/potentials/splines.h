/* The layout of a tabulated pair potential. It is a function of u = (cutoff / r)^2, in cells that the leading bits of
 * that float number, so they are narrowest where r is least. A cell holds a cubic in its own fraction t, from 0 to 1.
 * One that no cubic fits, as at a kink, is split into equal cells further on in the table. */
#ifndef KM_FORCES_POTENTIALS_SPLINES_H
#define KM_FORCES_POTENTIALS_SPLINES_H

enum { KM_CELL_BITS = 5, KM_CELLS_PER_OCTAVE = 1 << KM_CELL_BITS, KM_SPLIT_CELLS = 8 };

/* In place of a split cell's last coefficient. Its first is then the number of the first of its parts. */
#define KM_SPLIT_MARK 1e37F

/* Each pair of kinds of atom, a >= b, has a row of cells: this one plus b. */
static inline int km_first_row_of(int a) { return a * (a + 1) / 2; }

#endif
