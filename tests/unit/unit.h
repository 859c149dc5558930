/* UNIT_MAIN(first_test, second_test, ...) is the main function of a program of Check tests. */
#ifndef SIMTCC_TESTS_UNIT_UNIT_H
#define SIMTCC_TESTS_UNIT_UNIT_H

#include <check.h>
#include <stdio.h>

#define UNIT_MAIN(...) \
    int main(void) \
    { \
        const TTest *tests[] = {__VA_ARGS__}; \
        Suite *suite = suite_create(__FILE__); \
        TCase *all = tcase_create("all"); \
        tcase_set_timeout(all, 60); \
        for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) \
            tcase_add_test(all, tests[i]); \
        suite_add_tcase(suite, all); \
        SRunner *runner = srunner_create(suite); \
        srunner_run_all(runner, CK_NORMAL); \
        int failures = srunner_ntests_failed(runner); \
        printf("%d passed, %d failed\n", srunner_ntests_run(runner) - failures, failures); \
        srunner_free(runner); \
        return failures != 0; \
    }

#endif
