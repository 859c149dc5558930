/* The passes over a module, and over each function that the emitter asks for. */
#include "codegen/check/check.h"
#include "codegen/emit/state.h"
#include "codegen/passes.h"
#include "codegen/schedule.h"
#include "codegen/unlaunched.h"
#include "ir/inspect.h"

void codegen_verify(IrModule *module, IrFunction *function, const CodegenOptions *options, const char *pass)
{
    const char *problem = options->verify ? ir_verify_function(module, function) : NULL;
    if (problem)
        diagnose_fatal(module->compilation, function->location, "internal error after %s: %s", pass, problem);
}

CodegenResult codegen_module(IrModule *module, const CodegenOptions *options)
{
    unlaunched_guard_calls(module);
    vector_each (function, module->functions)
        codegen_verify(module, *function, options, "lowering");
    if (options->check) {
        check_instrument(module, options->check_all);
        vector_each (function, module->functions)
            codegen_verify(module, *function, options, "--check");
    } else {
        vector_each (function, module->functions)
            zero_unset_locals(module, *function);
    }
    return emit_unit(module, options);
}
