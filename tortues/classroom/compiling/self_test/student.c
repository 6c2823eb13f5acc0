/* A correct program. It is built exactly as a student's is, to test that the compiler works.
 * It reads arrays and does arithmetic, so that it needs the libraries of the sanitizers. */
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static int value_at(const int values[], int index) { return (int)round(values[index]); }

int sum_of(const int values[], int count) {
    int *sum = calloc(1, sizeof *sum);
    assert(sum);
    for (int i = 0; i < count; i++)
        *sum += value_at(values, i);
    int result = *sum;
    free(sum);
    return result;
}

int main(void) {
    puts("A student's own main is never run.");
    return EXIT_FAILURE;
}
