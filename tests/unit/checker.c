/* The checker's data structures, each against a plain model under seeded random operations. */
#include <stdlib.h>
#include <string.h>

#include "runtime/check/history.h"
#include "runtime/check/written.h"
#include "tests/unit/unit.h"

enum { HISTORIES = 6, KEYS = 40, BYTES = 100, STEPS = 4000 };

static uint64_t spread_key(int key)
{
    return (uint64_t)(2 * key + 1) << key % 5 * 7;
}

START_TEST(histories_are_vector_clocks)
{
    SimtHistory *histories[HISTORIES] = {0};
    SimtTime model[HISTORIES][KEYS] = {0};
    unsigned seed = 1;
    for (int step = 0; step < STEPS; step++) {
        int to = rand_r(&seed) % HISTORIES, from = rand_r(&seed) % HISTORIES, action = rand_r(&seed) % 16;
        if (action == 0) {
            simt_history_assign(&histories[to], NULL);
            memset(model[to], 0, sizeof model[to]);
        } else if (action < 4) {
            simt_history_merge(&histories[to], histories[from]);
            for (int key = 0; key < KEYS; key++)
                model[to][key] = model[to][key] > model[from][key] ? model[to][key] : model[from][key];
        } else {
            int key = rand_r(&seed) % KEYS;
            SimtTime time = rand_r(&seed) % (step + 1) + 1;
            simt_history_add(&histories[to], spread_key(key), time);
            model[to][key] = model[to][key] > time ? model[to][key] : time;
        }
        int wrong = 0;
        for (int key = 0; key < KEYS; key++)
            wrong += simt_history_time(histories[from], spread_key(key)) != model[from][key];
        ck_assert_int_eq(wrong, 0);
    }
    for (int i = 0; i < HISTORIES; i++)
        simt_history_assign(&histories[i], NULL);
}

START_TEST(written_bits_follow_fills_and_overlapping_copies)
{
    SimtObject object = {.size = BYTES, .kind = SIMT_OBJECT_DEVICE};
    bool model[BYTES] = {0};
    unsigned seed = 2;
    simt_object_track_writes(&object);
    for (int step = 0; step < STEPS; step++) {
        size_t size = rand_r(&seed) % (step % 2 ? 9 : BYTES) + 1;
        size_t to = rand_r(&seed) % (BYTES - size + 1), from = rand_r(&seed) % (BYTES - size + 1);
        int action = rand_r(&seed) % 3;
        if (action < 2) {
            simt_written_set(&object, to, size, action);
            memset(model + to, action, size);
        } else {
            simt_written_copy(&object, to, &object, from, size);
            memmove(model + to, model + from, size);
        }
        size_t count = 0;
        for (size_t i = 0; i < size; i++)
            count += model[from + i];
        ck_assert_uint_eq(simt_written_count(&object, from, size), count);
        ck_assert(simt_written_all(&object, from, size) == (count == size));
    }
    simt_object_drop_shadows(&object);
}

START_TEST(a_pointer_belongs_to_the_object_that_it_came_from)
{
    const uintptr_t first = 1UL << 40, second = first + (1UL << 20), variables = 1UL << 30;
    const SimtObject *a = simt_objects_add((SimtObject){.start = first, .size = 64});
    const SimtObject *b = simt_objects_add((SimtObject){.start = second, .size = 64});
    ck_assert_ptr_eq(simt_objects_find(second, first), a);
    ck_assert_ptr_eq(simt_objects_find(first + 999, first + 999), a);
    ck_assert_ptr_eq(simt_objects_find(second - 8, second - 8), b);
    simt_objects_release(first, NULL);
    ck_assert(simt_objects_find(first, first)->is_freed);

    const SimtObject *x = simt_objects_add((SimtObject){.start = variables, .size = 8, .kind = SIMT_OBJECT_VARIABLE});
    simt_objects_add((SimtObject){.start = variables + 8, .size = 8, .kind = SIMT_OBJECT_VARIABLE});
    ck_assert_ptr_eq(simt_objects_find(variables + 4, variables + 8), x);
    ck_assert_ptr_null(simt_objects_find(variables + 99, variables + 99));
}

UNIT_MAIN(histories_are_vector_clocks, written_bits_follow_fills_and_overlapping_copies,
          a_pointer_belongs_to_the_object_that_it_came_from)
