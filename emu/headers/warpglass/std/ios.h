// The state that every stream has. A stream reads and writes a FILE, so streams and printf keep their order.
#pragma once
#include <clocale>
#include <limits.h>
#include <string>
#include <typeinfo>

namespace std {

typedef FILE streambuf;
typedef long streamsize;
typedef long streamoff;
typedef long streampos;

class ios_base {
public:
  typedef int fmtflags;
  typedef int iostate;
  typedef int openmode;
  typedef int seekdir;
  typedef long pos_type;
  typedef runtime_error failure;
  static constexpr fmtflags boolalpha = 1, dec = 2, fixed = 4, hex = 8, internal = 16, left = 32, oct = 64, right = 128,
                            scientific = 256, showbase = 512, showpoint = 1024, showpos = 2048, skipws = 4096,
                            unitbuf = 8192, uppercase = 16384;
  static constexpr fmtflags adjustfield = left | right | internal, basefield = dec | oct | hex,
                            floatfield = fixed | scientific;
  static constexpr iostate goodbit = 0, badbit = 1, eofbit = 2, failbit = 4;
  static constexpr openmode app = 1, ate = 2, binary = 4, in = 8, out = 16, trunc = 32;
  static constexpr seekdir beg = 0, cur = 1, end = 2;

protected:
  FILE *file_;
  fmtflags flags_ = skipws | dec;
  iostate state_ = goodbit, throwing_ = goodbit;
  streamsize width_ = 0, precision_ = 6;
  char fill_ = ' ';

  bool __is_ready() {
    if (state_ || !file_) setstate(failbit);
    return state_ == goodbit;
  }

public:
  explicit ios_base(FILE *file) : file_(file) {}
  static bool sync_with_stdio(bool = true) { return true; }
  ios_base *tie(ios_base * = nullptr) { return nullptr; }
  streambuf *rdbuf() const { return file_; }
  streambuf *rdbuf(streambuf *file) { return std::exchange(file_, file); }

  fmtflags flags() const { return flags_; }
  fmtflags flags(fmtflags flags) { return std::exchange(flags_, flags); }
  fmtflags setf(fmtflags set) { return flags(flags_ | set); }
  fmtflags setf(fmtflags set, fmtflags field) { return flags((flags_ & ~field) | (set & field)); }
  void unsetf(fmtflags unset) { flags_ &= ~unset; }
  streamsize width() const { return width_; }
  streamsize width(streamsize width) { return std::exchange(width_, width); }
  streamsize precision() const { return precision_; }
  streamsize precision(streamsize precision) { return std::exchange(precision_, precision); }
  char fill() const { return fill_; }
  char fill(char c) { return std::exchange(fill_, c); }
  void copyfmt(const ios_base &other) {
    flags_ = other.flags_, width_ = other.width_, precision_ = other.precision_, fill_ = other.fill_;
  }

  iostate rdstate() const { return state_; }
  bool good() const { return state_ == goodbit; }
  bool eof() const { return state_ & eofbit; }
  bool bad() const { return state_ & badbit; }
  bool fail() const { return state_ & (failbit | badbit); }
  bool operator!() const { return fail(); }
  explicit operator bool() const { return !fail(); }
  void setstate(iostate state) {
    state_ |= state;
    if (state_ & throwing_) on_failure_();
  }
  void clear(iostate state = goodbit) {
    if (file_) clearerr(file_);
    state_ = state;
  }
  void exceptions(iostate throwing) {
    throwing_ = throwing, on_failure_ = __throw_failure;
    setstate(goodbit);
  }

private:
  // Reached through a pointer, so that a program which never asks for exceptions compiles none of their code.
  void (*on_failure_)() = nullptr;
  static void __throw_failure() { throw failure("basic_ios::clear: iostream error"); }
};
typedef ios_base ios;

#define __WG_SETTER(name, ...) \
  inline ios_base &name(ios_base &stream) { return stream.__VA_ARGS__, stream; }
#define __WG_SWITCH(name) __WG_SETTER(name, setf(ios::name)) __WG_SETTER(no##name, unsetf(ios::name))
#define __WG_CHOICE(name, field) __WG_SETTER(name, setf(ios::name, ios::field))
// clang-format off
__WG_SWITCH(boolalpha) __WG_SWITCH(showbase) __WG_SWITCH(showpoint) __WG_SWITCH(showpos)
__WG_SWITCH(skipws) __WG_SWITCH(uppercase) __WG_SWITCH(unitbuf)
__WG_CHOICE(dec, basefield) __WG_CHOICE(hex, basefield) __WG_CHOICE(oct, basefield)
__WG_CHOICE(left, adjustfield) __WG_CHOICE(right, adjustfield) __WG_CHOICE(internal, adjustfield)
__WG_CHOICE(fixed, floatfield) __WG_CHOICE(scientific, floatfield)
__WG_SETTER(hexfloat, setf(ios::floatfield)) __WG_SETTER(defaultfloat, unsetf(ios::floatfield))

// What <iomanip>'s functions return.
struct __setting {
  void (*apply)(ios_base &stream, int value);
  int value;
};
// clang-format on

} // namespace std
