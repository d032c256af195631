/* The textbook way to count a baccarat shoe: 55 by 55 openings, then the third cards.
   It is the baseline for the batch kernel, so it is written to be quick as well as plain. */
#include <stdint.h>

static int banker_draws(int banker, int third) {
    switch (banker) {
    case 3: return third != 8;
    case 4: return third >= 2 && third <= 7;
    case 5: return third >= 4 && third <= 7;
    case 6: return third == 6 || third == 7;
    default: return banker < 3;
    }
}

static void count_shoe(const int64_t *shoe, int64_t *out) {
    /* By whether Player drew, whether Banker drew, and the two final totals. */
    int64_t ways[2][2][10][10] = {0}, n[10], size = 0;
    for (int v = 0; v < 10; v++) size += n[v] = shoe[v];
    for (int p1 = 0; p1 < 10; p1++) for (int p2 = p1; p2 < 10; p2++) {
        int64_t two = n[p1]--;
        two *= n[p2]-- * (p1 == p2 ? 1 : 2);
        int player = (p1 + p2) % 10;
        for (int b1 = 0; b1 < 10; b1++) for (int b2 = b1; b2 < 10; b2++) {
            int64_t four = two * n[b1]--;
            four *= n[b2]-- * (b1 == b2 ? 1 : 2);
            int banker = (b1 + b2) % 10;
            if (player >= 8 || banker >= 8 || (player >= 6 && banker >= 6)) {
                ways[0][0][player][banker] += four * (size - 4) * (size - 5);
            } else if (player >= 6) {
                for (int b3 = 0; b3 < 10; b3++)
                    ways[0][1][player][(banker + b3) % 10] += four * n[b3] * (size - 5);
            } else for (int p3 = 0; p3 < 10; p3++) {
                int64_t five = four * n[p3]--;
                int drawn = (player + p3) % 10;
                if (banker_draws(banker, p3))
                    for (int b3 = 0; b3 < 10; b3++)
                        ways[1][1][drawn][(banker + b3) % 10] += five * n[b3];
                else
                    ways[1][0][drawn][banker] += five * (size - 5);
                n[p3]++;
            }
            n[b1]++, n[b2]++;
        }
        n[p1]++, n[p2]++;
    }
    out[0] = out[1] = out[2] = out[3] = 0; /* Banker, Player, Dragon 7, Panda 8 */
    for (int p3 = 0; p3 < 2; p3++) for (int b3 = 0; b3 < 2; b3++)
        for (int player = 0; player < 10; player++) for (int banker = 0; banker < 10; banker++) {
            int64_t these = ways[p3][b3][player][banker];
            if (banker > player) out[0] += these;
            if (player > banker) out[1] += these;
            if (banker > player && banker == 7 && b3) out[2] += these;
            if (player > banker && player == 8 && p3) out[3] += these;
        }
}

void count_shoes(const int64_t *shoes, int64_t *results, int64_t count) {
    for (int64_t row = 0; row < count; row++) count_shoe(shoes + 10 * row, results + 4 * row);
}

/* A vector wider than a register would be kept in memory, and the probe below would time that. */
#if defined(__AVX512F__)
enum { LANES = 8 };
#elif defined(__AVX__)
enum { LANES = 4 };
#else
enum { LANES = 2 };
#endif
enum { SUMS = 12 }; /* With the factor, they fit in the 16 registers of AVX2. */
typedef double vector __attribute__((vector_size(8 * LANES)));

const int register_bits = 64 * LANES, multiply_adds_per_round = SUMS * LANES;

/* This core's peak: independent multiply-adds in registers. */
double multiply_adds(int64_t rounds, double seed) {
    vector sums[SUMS], factor = (vector){0} + seed;
    double total = 0;
    for (int k = 0; k < SUMS; k++) sums[k] = factor + (double)k;
    for (int64_t round = 0; round < rounds; round++)
        for (int k = 0; k < SUMS; k++) sums[k] = sums[k] * factor + factor;
    for (int k = 0; k < SUMS; k++)
        for (int lane = 0; lane < LANES; lane++) total += sums[k][lane];
    return total;
}
