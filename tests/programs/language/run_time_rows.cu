// The length of a C array's rows is worked out once, where a parameter or a typedef is declared.
// flags: parts/rows.c
extern "C" void report();
int main() { report(); }
