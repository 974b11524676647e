struct S {
#include <vector>
};
