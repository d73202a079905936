/* Runs must give back any column, and a sweep's in few words. */
#include "runner/probe/runs.h"

#include "runner/probe/probe.h"
#include "runner/tests/support.h"
#include "suites/draw.h"

enum { ROWS = 5000, WIDTH = 3 };

/* Expands the runs as protocol.h says, and returns how many words they took. */
static size_t check_round_trip(const uint32_t *table, uint32_t rows)
{
    buffer runs = {0};
    uint32_t got[ROWS], row = 0;
    runs_add(&runs, table, WIDTH, rows);
    const size_t bytes = runs.length;
    for (const uint8_t *at = (const uint8_t *)runs.data, *end = at + bytes; at < end;) {
        const uint32_t count = get16(at), distance = get16(at + 2);
        assert_in_range(count, 1, rows - row);
        assert_in_range(distance, 0, row);
        for (uint32_t i = 0; i < count; i++, row++)
            got[row] = distance ? got[row - distance] + get32(at + 4) : get32(at + 4 + 4 * i);
        at += 4 + 4 * (distance ? 1 : count);
    }
    assert_int_equal(row, rows);
    for (uint32_t i = 0; i < row; i++) assert_int_equal(got[i], table[i * WIDTH]);
    buffer_free(&runs);
    return bytes / 4;
}

static void axes_take_a_few_words(void **state)
{
    (void)state;
    static uint32_t table[ROWS * WIDTH];
    for (uint32_t i = 0; i < ROWS; i++) {
        table[i * WIDTH] = UINT32_MAX - 9 + i;
        table[i * WIDTH + 1] = i % 256;
        table[i * WIDTH + 2] = i / 8;
    }
    for (uint32_t column = 0; column < WIDTH; column++)
        assert_in_range(check_round_trip(table + column, ROWS), 2, 24);
}

static void any_mixture_of_runs_and_noise_comes_back(void **state)
{
    (void)state;
    static uint32_t table[ROWS * WIDTH];
    for (uint32_t seed = 1; seed <= 200; seed++) {
        const uint32_t rows = seed < 20 ? seed : ROWS, period = 1 + seed * 7 % 300;
        for (uint32_t i = 0; i < rows; i++) {
            const uint64_t noise = scramble((uint64_t)seed << 32 | i);
            const bool repeats = i >= period && noise % seed;
            table[i * WIDTH] = repeats ? table[(i - period) * WIDTH] + 3 : (uint32_t)(noise >> 32);
        }
        assert_in_range(check_round_trip(table, rows), 2, rows + 1);
    }
}

/* A chain of multiplications alone would miss two wrong top bits. */
static void a_hash_changes_with_any_two_bits_of_near_words(void **state)
{
    (void)state;
    enum { WORDS = 8 };
    uint32_t words[WORDS] = {0}, clean[2], hash[2];
    probe_hash(words, WORDS, clean);
    for (unsigned first = 0; first < 32 * WORDS; first++) {
        for (unsigned second = 0; second < first; second++) {
            memset(words, 0, sizeof words);
            words[first / 32] ^= 1U << first % 32;
            words[second / 32] ^= 1U << second % 32;
            probe_hash(words, WORDS, hash);
            assert_memory_not_equal(hash, clean, sizeof hash);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(axes_take_a_few_words),
        cmocka_unit_test(any_mixture_of_runs_and_noise_comes_back),
        cmocka_unit_test(a_hash_changes_with_any_two_bits_of_near_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
