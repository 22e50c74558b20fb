// Linked into programs that are built with ASan, so that only our leaks are reported.

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier)
/// Qt's attempt to reach the session bus leaves a message behind, and setlocale a copy of LOCPATH.
extern "C" const char* __lsan_default_suppressions() {
    return "leak:libdbus-1.so\nleak:argz_add_sep\n";
}

/// Clang 16 guesses where a library's thread-local data lies, and can crash on a wrong guess.
extern "C" const char* __lsan_default_options() {
    return "print_suppressions=0:intercept_tls_get_addr=0";
}
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier)

/// Keeps Mesa's driver loaded. Once it is gone, whatever its globals pointed to looks lost.
extern "C" int dlclose(void* /*library*/) {
    return 0;
}
