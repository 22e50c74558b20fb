// Linked into the programs that open a window when they are built with sanitizers, so that only our leaks are reported.

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier)
/// Qt's attempt to reach the session bus leaves an error's text behind.
extern "C" const char* __lsan_default_suppressions() {
    return "leak:libdbus-1.so\n";
}

extern "C" const char* __lsan_default_options() {
    return "print_suppressions=0";
}
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier)

/// Keeps Mesa's driver loaded. Once it is gone, whatever its globals pointed to looks lost.
extern "C" int dlclose(void* /*library*/) {
    return 0;
}
