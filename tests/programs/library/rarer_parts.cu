// Parts of the C++ library that fewer programs use, against libstdc++.
#include <algorithm>
#include <chrono>
#include <csignal>
#include <functional>
#include <iomanip>
#include <iostream>
#include <memory>
#include <thread>
#include <vector>
using namespace std;

struct Shape {
  virtual ~Shape() { cout << "gone "; }
};
struct Circle : Shape {};

struct Counter {
  int count = 1;
  void add(int step) { count += step; }
  int twice() const { return 2 * count; }
};

int main() {
  Counter counter;
  thread(&Counter::add, &counter, 2).join();
  bind(&Counter::add, ref(counter), placeholders::_1)(4);
  function<int(const Counter &)> twice = &Counter::twice;
  cout << twice(counter) << mem_fn(&Counter::count)(&counter) << invoke(&Counter::twice, make_shared<Counter>());
  cout << ' ' << (long)(numeric_limits<__int128>::max() >> 100) << ' ' << alignof(max_align_t) << '\n';

  shared_ptr<Shape> shape = make_shared<Circle>();
  weak_ptr<Shape> watcher = shape;
  cout << !!dynamic_pointer_cast<Circle>(watcher.lock()) << shape.use_count() << watcher.expired() << ' ';
  shape.reset();
  cout << watcher.expired() << !watcher.lock() << '\n';

  string text = "one two";
  text.replace(text.begin(), text.begin() + 3, "1");
  vector<int> numbers{1, 4, 9, 2, 3}, odd;
  inplace_merge(numbers.begin(), numbers.begin() + 3, numbers.end());
  remove_copy_if(numbers.begin(), numbers.end(), back_inserter(odd), [](int n) { return n % 2 == 0; });
  for_each_n(odd.begin(), 3, [](int n) { cout << n; });
  time_t start = 86400;
  tm date;
  cout << text << text.find("twin", 0, 2) << (chrono::seconds(135) % 60).count() << put_time(gmtime_r(&start, &date), " %F\n");

  int count = 5;
  cout << __sync_fetch_and_add(&count, 2) << __sync_val_compare_and_swap(&count, 7, 1) << count << is_lvalue_reference_v<int &>;
  signal(SIGINT, [](int number) { cout << " signal " << number << '\n'; });
  raise(SIGINT);
}
