// MinGW frees a thread_local before it runs its destructor, after which a program can hang as it
// ends. The only such object on our worker threads belongs to Qt's compiler of regular expressions.
#include <cstdlib>

[[maybe_unused]] static const int kWithoutJit = _putenv("QT_ENABLE_REGEXP_JIT=0");
