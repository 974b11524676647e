// An exception that would leave a noexcept function or a destructor ends the program.
// exit: 134
#include <stdio.h>

template <bool Quiet> void fail() noexcept(Quiet) { throw 1; }
void handle() noexcept { try { fail<false>(); } catch (int) { puts("handled inside"); } }
void unsure() noexcept(noexcept(fail<false>())) { fail<false>(); }
struct Loud { ~Loud() noexcept(false) { throw 2; } };
struct Holder { Loud loud; ~Holder() {} };
struct Quiet { ~Quiet() { fail<false>(); } };

int main() {
  handle();
  try { unsure(); } catch (int) { handle(); }
  try { Holder holder; } catch (int n) { printf("caught %d\n", n); }
  fflush(stdout);
  try { Quiet quiet; } catch (int) { puts("never"); }
}
