/* Calls the function in student.c, as the harness calls a student's. */
#include "support.c"

int tortues_sum_of(int *values, int count);

int main(void) {
    int values[] = {1, 2, 3};
    begin(1);
    return tortues_sum_of(values, 3) == 6 ? EXIT_SUCCESS : EXIT_FAILURE;
}
