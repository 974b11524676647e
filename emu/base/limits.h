// Warpglass's own limits, in one place. docs/limits.md states them for users; a GPU's are in machine/device.h.
#pragma once

enum {
  LIMIT_DIAGNOSTICS = 100, // errors in one report, and as many warnings

  LIMIT_NESTING = 500,            // of blocks, classes and template instances inside one another
  LIMIT_GRAMMAR_DEPTH = 10000,    // open brackets and operators in one statement
  LIMIT_EXPRESSION_DEPTH = 2000,  // operators on one path through an expression
  LIMIT_INSTANCES = 50000,        // of templates, in one file
  LIMIT_CONSTANT_STEPS = 1 << 24, // to work out one constant expression
  LIMIT_FILE_STEPS = 1 << 26,     // to work out all of one file's, beyond a thousand for each
  LIMIT_CONSTANT_DEPTH = 3000,    // operators and statements in progress, in all its calls
  LIMIT_PATTERN_SIZE = 1 << 16,   // parts of a type that holds a template's parameters, with its aliases written out
  LIMIT_TREE_BYTES = 768 << 20,   // of tokens, types and trees, for all files

  LIMIT_SOURCE_FILES = 10000,
  LIMIT_PTX_BYTES = 64 << 20,
  LIMIT_SOURCE_BYTES = 16 << 20,    // in one file
  LIMIT_TOKENS = 4000000,           // in a file with all that it includes
  LIMIT_EXPANSION_TOKENS = 4000000, // that its macros produce, at all levels
  LIMIT_MACRO_DEPTH = 256,          // of calls within arguments, and of parentheses in an #if
  LIMIT_INCLUDE_DEPTH = 200,
  LIMIT_PTX_NESTING = 256,      // of braces
  LIMIT_TREE_DEPTH = 2500,      // of expressions and statements, counting each operator of a chain
  LIMIT_PROGRAM_SIZE = 1000000, // instructions, before optimizing

  LIMIT_ALLOCATIONS = 1 << 21, // live at one time

  LIMIT_TRACED_VARIABLES = 128,   // of one kernel, in the Threads view
  LIMIT_DETAILED_LAUNCHES = 1000, // with lines and advice in the report; later ones have their totals
  LIMIT_HOST_STACK = 256 << 20,   // bytes for the calls in progress, and as many for their local variables
  LIMIT_DEVICE_CALL_DEPTH = 1024,
  LIMIT_FUNCTION_CODE = 7 << 20,   // bytes of WebAssembly for one function; engines refuse a little more
  LIMIT_FUNCTION_VALUES = 40000,   // live at one time in one function, likewise
  LIMIT_SURVEYED_BLOCKS = 1 << 18, // in a grid that the Threads view shades
  LIMIT_LISTED_BUFFERS = 64,       // in the Memory view
  LIMIT_TIMELINE_ENTRIES = 2000,   // launches and copies in the Memory view's timeline

  LIMIT_EXPRESSION_CHARACTERS = 1000, // of an expression in the debugger
  LIMIT_PRINTED_ELEMENTS = 200,       // of one value there
  LIMIT_BACKTRACE = 200,              // frames that it shows
  LIMIT_REMEMBERED_READS = 32,        // of one statement, for `why`

  LIMIT_OUTPUT_BYTES = 256 << 20,  // standard output and error together
  LIMIT_FILE_BYTES = 512 << 20,    // the files that a run holds, with standard input and string streams
  LIMIT_CLOSED_FILE_MIB = 8 << 10, // the closed ones that it has let go of to make room
  LIMIT_OPEN_FILES = 1 << 16,
  LIMIT_STREAMS = 4096,
  LIMIT_EVENTS = 1 << 20,
  LIMIT_GRAPH_DEPTH = 64,
  LIMIT_CHILD_NODES = 1 << 20, // in all the child graphs of one graph
};
