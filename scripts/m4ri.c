// Prints the seconds that M4RI takes, at best, to bring a random 8192 x 8192 matrix
// to reduced echelon form. compare.sh builds and runs it.
#include <m4ri/m4ri.h>
#include <stdio.h>
#include <time.h>

static double now(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return t.tv_sec + t.tv_nsec / 1e9;
}

int main(void) {
  double best = 1e9;
  for (int run = 0; run < 10; run++) {
    mzd_t *m = mzd_init(8192, 8192);
    mzd_randomize(m);
    double start = now();
    // It has two methods, and gets the better of them.
    if (run % 2) mzd_echelonize_m4ri(m, 1, 0); else mzd_echelonize_pluq(m, 1);
    double took = now() - start;
    if (took < best) best = took;
    mzd_free(m);
  }
  printf("%.4f\n", best);
}
