/* Prints a finding in the compiler's form. The first line is at the user's own code; notes follow for the calls that
 * led there, the other access or barrier, the allocation and the launch. */
#include "runtime/check/report.h"

#include <ctype.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "runtime/system.h"

static const char *const KIND_NAMES[] = {
    [SIMT_FAULT_OUT_OF_BOUNDS] = "out-of-bounds",
    [SIMT_FAULT_USE_AFTER_FREE] = "use-after-free",
    [SIMT_FAULT_UNINITIALIZED] = "uninitialized",
    [SIMT_FAULT_RACE] = "race",
    [SIMT_FAULT_DIVERGENT_BARRIER] = "divergent-barrier",
    [SIMT_FAULT_HOST_POINTER] = "host-pointer",
    [SIMT_FAULT_DEVICE_POINTER] = "device-pointer",
    [SIMT_FAULT_MISALIGNED] = "misaligned",
    [SIMT_FAULT_WARP_MASK] = "warp-mask",
    [SIMT_WARNING_LOCKSTEP] = "lockstep",
    [SIMT_WARNING_ABSENT_LANE] = "absent-lane",
    [SIMT_WARNING_LEAK] = "leak",
    [SIMT_WARNING_LAUNCH_ERROR] = "launch-error",
    [SIMT_WARNING_IGNORED_ERROR] = "ignored-error",
    [SIMT_WARNING_LIMIT] = "limit",
};

enum { MOST_CALLERS = 8, MOST_REPEATS = 1 << 16 };

static unsigned fault_count;
static SimtFinding held;
static bool is_holding;

static bool is_word_byte(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

static void print_excerpt(FILE *out, const simt_check_site *site)
{
    if (!site || !site->text || !site->column || site->column > strlen(site->text))
        return;
    const char *caret = site->text + site->column - 1;
    int margin = fprintf(out, "%5u ", site->line);
    fprintf(out, "| %s\n%*s| ", site->text, margin, "");
    for (const char *c = site->text; c < caret; c++)
        if ((*c & 0xC0) != 0x80)
            fputc(*c == '\t' ? '\t' : ' ', out);
    fputc('^', out);
    for (const char *c = caret; is_word_byte(c[0]) && is_word_byte(c[1]); c++)
        fputc('~', out);
    fputc('\n', out);
}

static void print_position(FILE *out, const simt_check_site *site)
{
    if (site && site->line)
        fprintf(out, "%s:%u:%u: ", site->file, site->line, site->column);
    else
        fputs("simtcc: ", out);
}

static void print_note(FILE *out, const simt_check_site *site, const char *note)
{
    if (!site)
        return;
    print_position(out, site);
    fprintf(out, "note: %s\n", note);
    print_excerpt(out, site);
}

static void print_callers(FILE *out, const SimtPlace *place)
{
    const SimtPlace *user = simt_place_of_user(place);
    /* The inside of an intrinsic tells nothing. */
    bool is_intrinsic = place->site->flags & SIMT_SITE_ATOMIC || (user->site->name && user->site->name[0] == '_');
    if (user != place && user->site->name && !is_intrinsic) {
        print_position(out, place->site);
        fprintf(out, "note: inside '%s', here\n", user->site->name);
    }
    const SimtPlace *call = user->caller;
    for (int shown = 0; call && shown < MOST_CALLERS; call = call->caller) {
        if (call->site->flags & SIMT_SITE_BUNDLED)
            continue;
        print_note(out, call->site, "called from here");
        shown++;
    }
}

static void print_object_notes(FILE *out, const SimtObject *object)
{
    bool is_declared = object->kind >= SIMT_OBJECT_VARIABLE;
    print_note(out, object->freed_at, "freed here");
    print_note(out, object->site, is_declared ? "declared here" : "allocated here");
}

static SimtPhrase extent(simt_dim3 size)
{
    SimtPhrase phrase;
    if (size.z > 1)
        simt_phrase(&phrase, "%u x %u x %u", size.x, size.y, size.z);
    else if (size.y > 1)
        simt_phrase(&phrase, "%u x %u", size.x, size.y);
    else
        simt_phrase(&phrase, "%u", size.x);
    return phrase;
}

static void print_launch_note(FILE *out)
{
    const simt_launch_config *config = &simt_checker.launch->config;
    SimtPhrase note;
    simt_phrase(&note, "launched here, with a grid of %s and blocks of %s", extent(config->grid_dim).text,
                extent(config->block_dim).text);
    print_note(out, simt_checker.launch_site, note.text);
}

static bool is_fault(const SimtFinding *finding)
{
    return finding->kind <= SIMT_FAULT_WARP_MASK;
}

static const simt_check_site *leading_site(const SimtFinding *finding)
{
    return finding->place ? simt_place_of_user(finding->place)->site : finding->site;
}

static void print_finding(FILE *out, const SimtFinding *finding)
{
    const simt_check_site *site = leading_site(finding);
    print_position(out, site);
    fprintf(out, "%s: %s [%s]\n", is_fault(finding) ? "error" : "warning", finding->what.text,
            KIND_NAMES[finding->kind]);
    print_excerpt(out, site);
    if (finding->place)
        fprintf(out, "  in kernel '%s', %s\n", simt_checker.launch->kernel->name,
                simt_thread_name(finding->block, finding->thread).text);
    if (finding->has_object)
        fprintf(out, "  at offset %td of %s\n", finding->offset, simt_object_description(&finding->object).text);
    if (finding->hint)
        fprintf(out, "  hint: %s\n", finding->hint);

    if (finding->place)
        print_callers(out, finding->place);
    if (finding->member_read)
        print_note(out, finding->member_read->site, "the undefined member is read here");
    if (finding->other)
        print_note(out, simt_place_of_user(finding->other)->site, finding->other_note.text);
    if (finding->has_object)
        print_object_notes(out, &finding->object);
    if (finding->place)
        print_launch_note(out);
}

bool simt_report_is_new(const SimtPlace *place, SimtFindingKind kind)
{
    if (simt_is_embedded() && kind <= SIMT_FAULT_WARP_MASK && !simt_checker.reports_all)
        return true;
    /* The mark goes on all places of the user's site, so that a function is not reported again for each caller. */
    bool is_new = true;
    SimtPlace *first = simt_place_of_user(place)->site->cache, *same = first;
    do {
        is_new &= !(same->reported >> kind & 1);
        same->reported |= 1U << kind;
    } while ((same = same->next) != first);
    return is_new;
}

static int compare_addresses(const void *left, const void *right)
{
    return (left > right) - (left < right);
}

bool simt_report_is_first(const void *subject)
{
    static void *reported;
    simt_checker_lock();
    bool is_first = !tfind(subject, &reported, compare_addresses);
    simt_require_memory(tsearch(subject, &reported, compare_addresses));
    simt_checker_unlock();
    return is_first;
}

/* One spot of the source has several sites if it both reads and writes, or lies in a template. */
static bool repeats_fault(const SimtFinding *finding)
{
    static struct {
        const simt_check_site *site;
        SimtFindingKind kind;
    } * known;
    static size_t count, capacity;
    const simt_check_site *site = leading_site(finding);
    if (!site || !site->file || !is_fault(finding) || !simt_checker.reports_all)
        return false;
    for (size_t i = 0; i < count; i++)
        if (known[i].kind == finding->kind && known[i].site->line == site->line &&
            known[i].site->column == site->column && !strcmp(known[i].site->file, site->file))
            return true;
    known = simt_reserve(known, &capacity, count + 1, sizeof *known);
    known[count].site = site;
    known[count++].kind = finding->kind;
    return false;
}

static void publish(const SimtFinding *finding)
{
    static char *report; /* outlives an abandoned launch */
    size_t length;
    flockfile(stderr);
    if (repeats_fault(finding)) {
        funlockfile(stderr);
        return;
    }
    free(report);
    FILE *out = simt_require_memory(open_memstream(&report, &length));
    print_finding(out, finding);
    fclose(out);

    bool stops = is_fault(finding) && !simt_checker.reports_all;
    if (stops && simt_is_embedded() && finding->place && simt_checker.context) {
        funlockfile(stderr);
        simt_abandon_launch(simt_checker.context, cudaErrorLaunchFailure, report);
    }
    if (stops)
        simt_flush_output();
    fflush(stdout);
    fputs(report, stderr);
    fault_count += is_fault(finding);
    if (stops && !simt_is_embedded())
        simt_report_exit();
    funlockfile(stderr);
}

/* Holding */

static bool is_within_block(const SimtFinding *finding)
{
    return finding->kind == SIMT_FAULT_RACE || simt_object_is_shared(&finding->object);
}

static bool explains_held(const SimtFinding *finding)
{
    return finding->kind == SIMT_FAULT_RACE && held.kind == SIMT_FAULT_UNINITIALIZED &&
           finding->object.start == held.object.start &&
           (is_within_block(&held) || held.place == finding->place || held.place == finding->other);
}

void simt_report_hold(const SimtFinding *finding)
{
    if (is_holding && !explains_held(finding)) {
        if (!simt_checker.reports_all)
            return;
        simt_report_release();
    }
    is_holding = true;
    held = *finding;
}

const SimtFinding *simt_report_held(void)
{
    return is_holding ? &held : NULL;
}

void simt_report_drop(void)
{
    is_holding = false;
}

void simt_report_release(void)
{
    if (!is_holding)
        return;
    is_holding = false;
    publish(&held);
}

/* An embedded launch can be failed only while it runs. */
void simt_report_release_block(void)
{
    if (is_within_block(&held) || simt_is_embedded())
        simt_report_release();
}

void simt_report_repeat(void)
{
    static unsigned repeats;
    if (++repeats % MOST_REPEATS == 0)
        simt_report_release();
}

void simt_report(const SimtFinding *finding)
{
    if (is_holding && explains_held(finding))
        simt_report_drop();
    if (finding->place)
        simt_report_release();
    publish(finding);
}

/* The end */

void simt_report_stop(void)
{
    if (simt_is_embedded())
        simt_abandon_launch(simt_checker.context, cudaErrorLaunchFailure, NULL);
    simt_report_exit();
}

bool simt_report_has_faults(void)
{
    return fault_count > 0;
}

void simt_report_exit(void)
{
    simt_flush_output();
    fflush(NULL);
    if (simt_checker.reports_all)
        fprintf(stderr, "simtcc: --check found %u fault%s\n", fault_count, fault_count == 1 ? "" : "s");
    _exit(SIMT_FAULT_STATUS);
}
