// The thread would see the value too early if it did not wait.
#include <mutex>
#include <thread>

int main() {
  std::mutex lock;
  int value = 0, seen;
  lock.lock();
  std::thread reader([&] {
    std::lock_guard<std::mutex> guard(lock); // expect: unsupported "waits for another"
    seen = value;
  });
  value = 1, lock.unlock(), reader.join();
}
