/* From the lanes' columns, which hold one number of every game, to NumPy's rows. */
#ifndef TORTUES_BATCH_TRANSPOSE_H
#define TORTUES_BATCH_TRANSPOSE_H

#include "batch/state.h"

enum { TILE_WIDTH = 16, TILE = TILE_WIDTH * TT_LANES }; /* columns are transposed 16 at a time */

/* Interleave the two halves of a tile: "abcdEFGH" becomes "aEbFcGdH". This rotates the bits of each
 * byte's index by one, so four rounds turn the index [column][lane] into [lane][column]. */
INLINE void interleave(const u8 *restrict from, u8 *restrict to) {
    for (int n = 0; n < TILE / 2; n++) {
        to[2 * n] = from[n];
        to[2 * n + 1] = from[TILE / 2 + n];
    }
}

/* Write the rows of the first `count` lanes. The array `columns` has at least TILE_WIDTH items. */
STAGE void write_rows(bytes *columns, int width, int count, void *rows) {
    int last_start = width > TILE_WIDTH ? width - TILE_WIDTH : 0;
    for (int next = 0; next < width; next += TILE_WIDTH) {
        int start = next < last_start ? next : last_start; /* the last two tiles may overlap */
        _Alignas(TT_LANES) u8 tile[TILE], spare[TILE];
        interleave((const u8 *)(columns + start), spare);
        interleave(spare, tile);
        interleave(tile, spare);
        interleave(spare, tile);
        u8 *target = (u8 *)rows + start;
        if (width >= TILE_WIDTH && count == TT_LANES) { /* the usual case: one store for each row */
            UNROLLED
            for (int i = 0; i < TT_LANES; i++)
                memcpy(target + i * width, tile + i * TILE_WIDTH, TILE_WIDTH);
        } else {
            size_t size = width < TILE_WIDTH ? (size_t)width : TILE_WIDTH;
            for (int i = 0; i < count; i++)
                memcpy(target + i * width, tile + i * TILE_WIDTH, size);
        }
    }
}

INLINE void write_one_row(bytes *columns, int width, size_t lane, int8_t *restrict row) {
    for (int n = 0; n < width; n++)
        row[n] = (int8_t)columns[n][lane];
}

#endif
