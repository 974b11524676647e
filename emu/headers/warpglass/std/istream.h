#pragma once
#include <warpglass/std/ios.h>

extern "C" {
int __wg_skip_spaces(FILE *file, int flags);
int __wg_get_number(FILE *file, int flags, void *value, size_t size, int kind);
}

namespace std {

class istream : public ios_base {
  streamsize count_ = 0;

  int __next() {
    int c = fgetc(file_);
    if (c == EOF) setstate(eofbit);
    return c;
  }
  bool __begin_value() {
    if (__is_ready()) setstate(__wg_skip_spaces(file_, flags_));
    return good();
  }
  istream &__number(void *value, size_t size, int kind) {
    if (__is_ready()) setstate(__wg_get_number(file_, flags_, value, size, kind));
    return *this;
  }

public:
  explicit istream(streambuf *file) : ios_base(file) {}

  // The kinds are the runtime's NumberKind.
#define __WG_READS_INTEGER(T) \
  istream &operator>>(T &value) { return __number(&value, sizeof(T), 0); } \
  istream &operator>>(unsigned T &value) { return __number(&value, sizeof(T), 1); }
  __WG_READS_INTEGER(short)
  __WG_READS_INTEGER(int)
  __WG_READS_INTEGER(long)
  __WG_READS_INTEGER(long long)
  istream &operator>>(float &value) { return __number(&value, sizeof value, 2); }
  istream &operator>>(double &value) { return __number(&value, sizeof value, 3); }
  istream &operator>>(char &c) { return __begin_value() ? get(c) : *this; }
  istream &operator>>(unsigned char &c) { return *this >> (char &)c; }
  istream &operator>>(signed char &c) { return *this >> (char &)c; }
  istream &operator>>(string &word) {
    if (!__begin_value()) return *this;
    word.clear();
    for (size_t most = std::exchange(width_, 0); !most || word.size() < most;) {
      int c = __next();
      if (c == EOF || isspace(c)) return ungetc(c, file_), *this;
      word.push_back((char)c);
    }
    return *this;
  }
  istream &operator>>(char *text) {
    string word;
    if (width_ > 1) width_--;
    if (*this >> word) strcpy(text, word.c_str());
    return *this;
  }
  istream &operator>>(bool &value) {
    if (!__begin_value()) return *this;
    long number = 0;
    if (flags_ & boolalpha) {
      bool is_true = peek() == 't';
      for (const char *next = is_true ? "true" : "false"; *next && !fail(); next++)
        peek() == *next ? (void)__next() : setstate(failbit);
      number = is_true && !fail();
    } else if (*this >> number && number & ~1) {
      setstate(failbit);
    }
    return value = number, *this;
  }
  istream &operator>>(istream &(*manipulate)(istream &)) { return manipulate(*this); }
  istream &operator>>(ios_base &(*manipulate)(ios_base &)) { return manipulate(*this), *this; }
  istream &operator>>(__setting setting) { return setting.apply(*this, setting.value), *this; }

  int peek() { return __is_ready() ? ungetc(__next(), file_) : EOF; }
  int get() {
    int c = __is_ready() ? __next() : EOF;
    count_ = c != EOF;
    return c == EOF ? (setstate(failbit), c) : c;
  }
  istream &get(char &to) {
    int c = get();
    if (c != EOF) to = (char)c;
    return *this;
  }
  istream &putback(char c) { return state_ &= ~eofbit, ungetc((unsigned char)c, file_), *this; }
  istream &unget() { return seekg(-1, cur); }
  istream &ignore(streamsize most = 1, int last = EOF) {
    count_ = 0;
    for (int c; count_ < most && good() && file_ && (c = __next()) != EOF;)
      if (count_++, c == last) break;
    return *this;
  }
  istream &read(char *to, streamsize size) {
    count_ = __is_ready() ? fread(to, 1, size, file_) : 0;
    if (count_ < size) setstate(eofbit | failbit);
    return *this;
  }
  istream &__read_line(string &line, char last, size_t most) {
    count_ = 0;
    if (!__is_ready()) return *this;
    line.clear();
    for (int c; (c = __next()) != EOF; line.push_back((char)c)) {
      if (c != (unsigned char)last && line.size() == most) return ungetc(c, file_), setstate(failbit), *this;
      if (count_++, c == (unsigned char)last) break;
    }
    if (count_ == 0) setstate(failbit);
    return *this;
  }
  istream &getline(char *to, streamsize size, char last = '\n') {
    string line;
    __read_line(line, last, size - 1);
    return memcpy(to, line.c_str(), line.size() + 1), *this;
  }
  streamsize gcount() const { return count_; }

  streampos tellg() { return __is_ready() ? ftell(file_) : -1; }
  istream &seekg(streamoff offset, seekdir from = beg) {
    state_ &= ~eofbit;
    if (__is_ready() && fseek(file_, offset, from) != 0) setstate(failbit);
    return *this;
  }
};

inline istream &getline(istream &stream, string &line, char last = '\n') {
  return stream.__read_line(line, last, string::npos);
}
inline istream &ws(istream &stream) {
  if (stream.good()) stream.setstate(__wg_skip_spaces(stream.rdbuf(), ios::skipws) & ios::eofbit);
  return stream;
}

} // namespace std
