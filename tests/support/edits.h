/* Changes an HDF5 file through HDF5 itself, so that the file stays sound and only what kinemol makes of it is tried.
 * Each line of the text is one of these, and a line that makes no sense is passed over:
 *
 *     drop ITEM
 *     set ITEM INDEX VALUE          one number of it, or its text
 *     make ITEM TYPE [EXTENT...]    anew, as f4, f8, i1, i4, i8, u8, text or vartext, with the old numbers if it is
 * small
 *
 * ITEM is a path, PATH@NAME for an attribute, or a number that counts through all of the file's. */
#ifndef KM_TESTS_EDITS_H
#define KM_TESTS_EDITS_H

void edit_hdf5_file(const char *path, const char *edits);

#endif
