// Places in streams and containers, and time that is slept. The output is that of g++.
#include <ctime>
#include <deque>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <list>
#include <memory>
#include <mutex>
#include <sstream>
#include <thread>
#include <vector>
using namespace std;

struct Tree {
  string name;
  vector<Tree> children;
};

int main() {
  stringstream text;
  text << "[1, 2, ";
  text.seekp(-2, ios::end);
  cout << text.tellp() << ' ';
  text << "] ";
  cout << text.str() << (char)text.get() << '\n';

  istringstream words("ab cd 1,0 true;abcdef info");
  string word;
  bool yes, no, named;
  double number = 1;
  words >> word, words.putback('b') >> word, cout << word;
  words >> word >> yes, words.get(), words >> no >> boolalpha >> named, words.get();
  cout << yes << no << named;
  char letters[3];
  words >> setw(3) >> word >> setw(3) >> letters, cout << word << ' ' << letters;
  words >> word >> number, cout << words.fail() << number << '\n';

  ofstream("positions.txt") << "one two";
  cout << ofstream("positions.txt", ios::app).tellp() << '\n';
  remove("positions.txt");

  vector<int> items(4), others = {1, 2, 3};
  int *held = items.data();
  items = others, cout << held[2];
  items.assign(4, items[1]), cout << held[3];
  items = {7, 8}, cout << held[1];
  items = {}, cout << items.size() << items.capacity();
  Tree tree = {"root", {{"a", {{"b", {}}}}}};
  tree.children = tree.children[0].children, cout << tree.children[0].name;
  vector<unique_ptr<int>> owners(2);
  owners = vector<unique_ptr<int>>(3), cout << owners.size();
  deque<int> ends;
  list<int> links;
  ends = {1, 2}, links.assign(ends.begin(), ends.end()), cout << links.back();
  auto second = ends.begin() + 1;
  ends.pop_front(), cout << *second << '\n';

  mutex one, other;
  for (int i = 0; i < 2; i++) {
    scoped_lock both(one, other);
    clock_t before = clock();
    this_thread::sleep_for(100ms);
    cout << (clock() - before < CLOCKS_PER_SEC / 20) << ' ';
  }

  time_t sunday = 3 * 86400 + 47000;
  cout << put_time(gmtime(&sunday), "%u %w %h %r%n");
}
