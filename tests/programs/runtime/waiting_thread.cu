// Host threads run one at a time, so one that has to wait for another is refused.
// exit: 134
#include <condition_variable>
#include <mutex>
#include <thread>

int main() {
  std::mutex mutex;
  std::condition_variable changed;
  bool ready = false;
  std::thread waiter([&] {
    std::unique_lock<std::mutex> lock(mutex);
    changed.wait(lock, [&] { return ready; }); // expect: unsupported "waits for another"
  });
  ready = true;
  changed.notify_one();
  waiter.join();
}
