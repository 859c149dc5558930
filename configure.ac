AC_INIT([simtcc], [0.1.0])
AC_CONFIG_SRCDIR([lexer/tokens.def])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar no-define -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_LN_S
AC_CHECK_TOOL([OBJCOPY], [objcopy])

dnl SIMT_MISSING(what, Debian package)
AC_DEFUN([SIMT_MISSING], [AC_MSG_ERROR([$1 is missing; on Debian, install the package $2])])
AC_DEFUN([SIMT_REQUIRE_HEADER], [AC_CHECK_HEADER([$1], [], [SIMT_MISSING([$1], [$2])], [ ])])

dnl A tarball carries the generated scanner and parser.
AC_CHECK_PROGS([LEX], [flex], [false])
AC_SUBST([LEX_OUTPUT_ROOT], [lex.yy])
AS_IF([test "$LEX" = false && test ! -f "$srcdir/lexer/scanner.c"], [SIMT_MISSING([flex], [flex])])
AC_CHECK_PROGS([YACC], [bison], [false])
AS_IF([test "$YACC" = false && test ! -f "$srcdir/parser/grammar.c"], [SIMT_MISSING([bison], [bison])])

SIMT_REQUIRE_HEADER([libtcc.h], [libtcc-dev])
AC_CHECK_LIB([tcc], [tcc_new], [:], [SIMT_MISSING([libtcc], [libtcc-dev])], [-ldl -lpthread])
AC_CHECK_PROG([TCC], [tcc], [tcc])
AS_IF([test -z "$TCC"], [SIMT_MISSING([tcc, which brings libtcc1.a,], [tcc])])
SIMT_REQUIRE_HEADER([sleef.h], [libsleef-dev])
SIMT_REQUIRE_HEADER([xxhash.h], [libxxhash-dev])

dnl Debian keeps some of the system's headers in a folder of this name.
AC_SUBST([MULTIARCH], [$($CC -print-multiarch 2>/dev/null)])

dnl Only `make check` needs these.
dnl Of several Pythons on PATH, the tests want one that has NumPy.
AC_PATH_PROGS_FEATURE_CHECK([PYTHON], [python3],
    ["$ac_path_PYTHON" -c 'import numpy' 2>/dev/null && ac_cv_path_PYTHON=$ac_path_PYTHON ac_path_PYTHON_found=:],
    [ac_cv_path_PYTHON=$(command -v python3 || echo false)])
AC_SUBST([PYTHON], [$ac_cv_path_PYTHON])
CHECK_LIBS=$(pkg-config --libs check 2>/dev/null)
AS_IF([test -z "$CHECK_LIBS" || test "$PYTHON" = false],
      [AC_MSG_NOTICE([make check will not work until scripts/test has installed the packages for it])])
AC_SUBST([CHECK_LIBS])

dnl Debian's Python looks in this folder under /usr/local.
python_version=$($PYTHON -c 'import sys; print("%d.%d" % sys.version_info@<:@:2@:>@)' 2>/dev/null || echo 3)
AC_ARG_VAR([pythondir], [where the Python module is installed])
AS_IF([test -z "$pythondir"], [pythondir="\${prefix}/lib/python$python_version/dist-packages"])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat the C compiler's warnings as errors])])
AS_IF([test "$enable_werror" = yes], [WERROR=-Werror])
AC_SUBST([WERROR])

AC_ARG_ENABLE([sanitizers],
              [AS_HELP_STRING([--enable-sanitizers], [build the compiler with AddressSanitizer and UBSan])])
AC_ARG_ENABLE([fuzzer], [AS_HELP_STRING([--enable-fuzzer], [likewise, and fuzz it in make check; needs CC=clang])])
AM_CONDITIONAL([FUZZER], [test "$enable_fuzzer" = yes])
AS_IF([test "$enable_sanitizers" = yes || test "$enable_fuzzer" = yes],
      [SANITIZERS="-fsanitize=address,undefined -fno-sanitize-recover=all -DSIMTCC_SANITIZE_ADDRESS"])
AS_IF([test "$enable_fuzzer" = yes], [SANITIZERS="$SANITIZERS -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp"])
AC_SUBST([SANITIZERS])

dnl For the runtime's tests. It can build and still not run, where the system lays out memory in a way it does not know.
AC_MSG_CHECKING([whether ThreadSanitizer works])
plain_CFLAGS=$CFLAGS
CFLAGS="$CFLAGS -fsanitize=thread"
AC_RUN_IFELSE([AC_LANG_PROGRAM([#include <sanitizer/tsan_interface.h>], [__tsan_get_current_fiber();])],
              [THREAD_SANITIZER="-fsanitize=thread -DSIMT_SANITIZE_THREAD"], [], [:])
CFLAGS=$plain_CFLAGS
AC_MSG_RESULT([${THREAD_SANITIZER:-no}])
AS_IF([test -z "$THREAD_SANITIZER"], [AC_MSG_WARN([the runtime's tests will run without ThreadSanitizer])])
AC_SUBST([THREAD_SANITIZER])

AC_CONFIG_FILES([Makefile runtime/simt.pc])
AC_OUTPUT
