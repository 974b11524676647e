struct S {
  static S() {}
  static ~S() {}
  static operator int() { return 0; }
  static S &operator=(const S &) = default;
  static virtual void f() {}
};
int main() { S s; s = s; return s; }
