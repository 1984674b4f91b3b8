// Declares the subcommands and their options. The help, the man page and bash completion all follow
// from this file. No other file includes CLI11, which is slow to compile.
#include "cli/options.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <random>

#include "cli/output/output_file.hpp"
#include "cli/output/terminal.hpp"
#include "cli/output/text.hpp"
#include "core/system/format_text.hpp"
#include "solitaire/solver.hpp"

namespace solitaire::cli {
namespace {

// More pairs than any run could finish, and more moves than any two positions are apart.
constexpr std::uint64_t kMaxPairs = 1'000'000'000'000;
constexpr std::uint64_t kMaxMoves = 1000;

// CLI11 takes an argument such as "[a,b]" for a list, and "{}" and "++" for marks of its own. A
// null character, which no real argument has, makes it an ordinary word.
void escape(std::string& argument) {
  if (argument.ends_with(']') || argument.ends_with('}') || argument == "++") argument += '\0';
}

std::string unescape(std::string argument) {
  std::erase(argument, '\0');
  return argument;
}

std::string file_name(const std::string& argument) {
  if (argument == "-") throw CLI::ValidationError("this must be a file, not a standard stream");
  return unescape(argument);
}

template <typename Number>
bool parse(std::string_view text, Number& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size();
}

// CLI11's own conversion would read 010 as 8, and accept -1 and 0x10.
std::uint64_t whole_number(const std::string& text, std::uint64_t low, std::uint64_t high) {
  std::uint64_t number = 0;
  if (parse(text, number) && number >= low && number <= high) return number;
  throw CLI::ValidationError(
      format_text("'{}' is not a whole number from {} to {}", excerpt(unescape(text)), low, high));
}

using Transform = std::function<std::string(std::string)>;

Transform decimal(std::uint64_t low, std::uint64_t high) {
  return [=](const std::string& text) { return std::to_string(whole_number(text, low, high)); };
}

std::string seconds(const std::string& text) {
  if (double value = 0; parse(text, value) && value > 0 && value <= 86400) return text;
  throw CLI::ValidationError(format_text("'{}' is not a number of seconds above 0 and up to 86400",
                                         excerpt(unescape(text))));
}

std::string moves_or_any(const std::string& text) {
  return text == "any" ? std::to_string(kAnyMoves) : decimal(0, kMaxMoves)(text);
}

std::string finite_moves(const std::string& text) {
  if (text == "any") throw CLI::ValidationError("only solve, reach and check take 'any'");
  return moves_or_any(text);
}

// CLI11 would take the next argument as the value of "--db=", and of "--db $UNSET --force".
void require_values(const CLI::App& command, std::span<const std::string> arguments) {
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const std::string& argument = arguments[index];
    const std::string name = argument.substr(0, argument.find('='));
    const CLI::Option* option =
        name.starts_with("--") ? command.get_option_no_throw(name) : nullptr;
    if (option == nullptr || option->get_expected_min() == 0) continue;
    const std::string next = index + 1 < arguments.size() ? arguments[index + 1] : "--";
    if (argument == name + '=' || (argument == name && next.empty())) {
      throw CLI::ValidationError(name, "the value is empty");
    }
    if (argument == name && (next.starts_with("--") || next.starts_with('\0'))) {
      throw CLI::ValidationError(name, "the value is missing");
    }
  }
}

void allow_one_of(CLI::App& command, std::initializer_list<const char*> names) {
  for (const auto* name = names.begin(); name != names.end(); ++name) {
    CLI::Option* option = command.get_option(*name);
    std::for_each(names.begin(), name, [&](const char* other) { option->excludes(other); });
    // Without a text of its own, the option's line of help would list all the others.
    if (option->get_option_text().empty()) option->option_text(" ");
  }
}

// Every value passes through a transform, since CLI11 would misread some. The help shows `form`.
template <typename Value>
CLI::Option* add_value(CLI::App& command, const char* name, const char* form, Value& value,
                       const Transform& transform, const std::string& help) {
  return command.add_option(name, value, help)->option_text(form)->transform(transform);
}

void add_db(CLI::App& command, std::string& db) {
  add_value(command, "--db", "FILE", db, file_name,
            "The database (default: $SOLITAIRE_DB, else in ~/.local/share/solitaire-db)");
}

void add_threads(CLI::App& command, int& threads) {
  add_value(command, "--threads", "N", threads, decimal(1, 1024),
            "Threads to use (default: every core)");
}

void add_moves(CLI::App& command, int& moves) {
  add_value(command, "--moves", "K", moves, finite_moves, "The most moves allowed (default: 8)");
}

void add_fresh_seed(CLI::App& command, std::uint64_t& seed) {
  seed = std::random_device()();
  add_value(command, "--seed", "S", seed, decimal(0, UINT64_MAX),
            "Repeat the run that had this seed (default: a fresh one)");
}

void add_game(CLI::App& command, GameOptions& game) {
  command.add_option("--board", "Rows and columns, from 1x2 to 8x8 (default: 8x8)")
      ->option_text("RxC")
      ->each([&game](const std::string& board) {
        const std::size_t cross = board.find_first_of("xX");
        if (cross == std::string::npos) {
          throw CLI::ValidationError("give the rows and the columns, as in 6x8");
        }
        game.rows = static_cast<int>(whole_number(board.substr(0, cross), 1, kMaxSide));
        game.columns = static_cast<int>(whole_number(board.substr(cross + 1), 1, kMaxSide));
      });
  add_value(command, "--pieces", "N", game.pieces, decimal(1, 64), "Pieces (default: 4)");
}

void add_judge(CLI::App& command, std::optional<Judge>& judge, const std::string& help) {
  command.add_option("--judge", help)
      ->option_text("hdu|poj|spoj")
      ->each([&judge](const std::string& name) {
        for (const Judge each : {Judge::kHdu, Judge::kPoj, Judge::kSpoj}) {
          if (name == judge_name(each)) judge = each;
        }
        if (!judge) throw CLI::ValidationError("choose hdu, poj or spoj");
      });
}

void add_columns(CLI::App& command, std::string& columns) {
  add_value(command, "--columns", "LIST", columns, unescape,
            "A table's columns that hold the pair, as in 3-18 or b,a");
}

void add_answer_options(CLI::App& command, AnswerOptions& options) {
  add_value(command, "FILE", "...", options.files, unescape,
            "Files of pairs (default, or -: standard input)");
  add_columns(command, options.columns);
  command.add_flag("--distance", options.distance, "Add the fewest moves: YES 7");
  command.add_flag("--path", options.path, "Add a shortest path: YES 2 4,4-3,4 5,4-7,4");
  command.add_flag("--best-moves", options.best_moves,
                   "Add every move that starts a shortest path");
  command.add_flag("--count-paths", options.count_paths,
                   "Add the number of shortest paths: YES 7 280");
  command.add_flag("--boards", options.boards, "Draw a shortest path as a row of boards");
  add_value(command, "--svg", "FILE", options.svg, file_name,
            "Draw the shortest path of one pair as a picture");
  command.add_flag("--json", options.json, "Write one JSON object per pair");
  command.add_flag("--csv", options.csv, "Write each row back as CSV, followed by its answer");
  allow_one_of(command, {"--path", "--best-moves", "--count-paths", "--boards", "--svg"});
  allow_one_of(command, {"--boards", "--json", "--csv"});
  add_threads(command, options.threads);
}

void declare(CLI::App& command, BuildOptions& options) {
  add_db(command, options.db);
  add_game(command, options.game);
  add_value(command, "--radius", "R", options.radius, decimal(1, kMaxRadius),
            "Store the positions within R moves, to answer for twice that (default: 4)");
  command.add_flag("--force", options.force, "Replace an existing database");
  add_threads(command, options.threads);
}

void declare(CLI::App& command, UpgradeOptions& options) {
  add_db(command, options.db);
  add_threads(command, options.threads);
}

void declare(CLI::App& command, QueryOptions& options) {
  add_db(command, options.db);
  add_moves(command, options.moves);
  add_answer_options(command, options);
  add_value(command, "--cache", "MIB", options.cache_mebibytes, decimal(0, 200'000),
            "The most memory for decoded patterns (default: 320)");
}

void declare(CLI::App& command, SolveOptions& options) {
  add_game(command, options.game);
  add_value(command, "--moves", "K|any", options.moves, moves_or_any,
            "The most moves allowed (default: 8)");
  add_answer_options(command, options);
}

void declare(CLI::App& command, VerifyOptions& options) {
  add_db(command, options.db);
  add_value(command, "FILE", "...", options.files, unescape,
            "Files of pairs to check (-: standard input)");
  add_columns(command, options.columns);
  add_value(command, "--pairs", "N", options.pairs, decimal(1, kMaxPairs),
            "Check N hard pairs (default: 10000, without FILE or --all)");
  add_fresh_seed(command, options.seed);
  command.add_flag("--all", options.all,
                   "Check every checksum, and the stored sets of every position");
  add_threads(command, options.threads);
}

void declare(CLI::App& command, InfoOptions& options) {
  add_db(command, options.db);
  command.add_flag("--json", options.json, "Write one JSON object");
}

void declare(CLI::App& command, ReachOptions& options) {
  add_db(command, options.db);
  add_value(command, "POSITION", "...", options.position, unescape,
            "The row and the column of each piece")
      ->required();
  add_value(command, "--moves", "K|any", options.moves, moves_or_any,
            "The most moves (default: the radius, so 4)");
  command.add_flag("--count", options.count,
                   "Write each distance and the number of positions at it");
}

void declare(CLI::App& command, CensusOptions& options) {
  add_game(command, options.game);
  command.add_flag("--json", options.json, "Write one JSON object, with the farthest pairs");
  add_threads(command, options.threads);
}

void declare(CLI::App& command, GenerateOptions& options) {
  add_db(command, options.db);
  add_value(command, "--count", "N", options.count, decimal(1, kMaxPairs),
            "Pairs per file (required, except for --judge poj)");
  command.add_option("--distance", "Only pairs this far apart (default: a hard mix)")
      ->option_text("D|LOW-HIGH")
      ->each([&options](const std::string& range) {
        const std::size_t dash = range.find('-', 1);
        const std::uint64_t low = whole_number(range.substr(0, dash), 0, kMaxMoves);
        const std::uint64_t high =
            dash == std::string::npos ? low : whole_number(range.substr(dash + 1), low, kMaxMoves);
        options.distance = {static_cast<int>(low), static_cast<int>(high)};
      });
  command.add_flag("--uniform", options.uniform, "Draw both positions evenly from the whole game");
  allow_one_of(command, {"--distance", "--uniform"});
  add_value(command, "--seed", "S", options.seed, decimal(0, UINT64_MAX),
            "The same seed gives the same bytes (default: 1)");
  add_moves(command, options.moves);
  add_judge(command, options.judge,
            "Pairs until the end (default), one pair, or a count and then the pairs");
  add_value(command, "--answers", "FILE", options.answers, file_name,
            "Write YES or NO for each pair to this file");
  add_value(command, "--suite", "DIR", options.suite, unescape,
            "Write numbered .in and .out files into this folder")
      ->excludes("--answers");
  add_value(command, "--files", "N", options.files, decimal(1, 100'000),
            "The number of inputs in the suite")
      ->needs("--suite");
  command.get_option("--suite")->needs("--files");
  add_threads(command, options.threads);
}

void declare(CLI::App& command, StressOptions& options) {
  add_db(command, options.db);
  add_value(command, "FILE", "...", options.files, unescape,
            "Inputs to replay (default: a hard mix of pairs)");
  add_columns(command, options.columns);
  add_judge(command, options.judge, "The solver's framing (default: hdu, or spoj if that fits)");
  add_moves(command, options.moves);
  command.add_flag("--distance", options.distance, "The solver prints the fewest moves after YES");
  command.add_flag("--path", options.path,
                   "The solver prints the fewest moves and a shortest path");
  add_value(command, "--pairs", "N", options.pairs, decimal(1, kMaxPairs),
            "Pairs to try (default: 10000, or what fits in a minute)")
      ->excludes("FILE");
  add_fresh_seed(command, options.seed);
  add_value(command, "--timeout", "SECONDS", options.timeout_seconds, seconds,
            "For each run of the solver (default: 10)");
  add_value(command, "--memory", "MB", options.memory_megabytes, decimal(1, 1 << 20),
            "Fail a solver whose peak memory is larger");
  add_value(command, "--save", "FILE", options.save, file_name,
            "Write a failing input to this file");
}

void declare(CLI::App& command, CheckOptions& options) {
  add_value(command, "INPUT", " ", options.input, unescape, "The pairs")->required();
  add_value(command, "OUTPUT", " ", options.output, unescape, "The answers to check")->required();
  command.add_option("ANSWER", "Ignored; judge systems pass their checkers three files");
  add_columns(command, options.columns);
  add_game(command, options.game);
  add_value(command, "--moves", "K|any", options.moves, moves_or_any,
            "The most moves allowed (default: 8)");
  command.add_flag("--distance", options.distance, "The output has the fewest moves after YES");
  command.add_flag("--path", options.path, "The output has the fewest moves and a shortest path");
}

}  // namespace

Exit run_command_line(std::vector<std::string> arguments) {
  // In a subcommand, CLI11 does not treat "--" as other programs do. What follows it is the
  // solver's command for stress. Otherwise it is more ordinary words, even if they look like
  // options.
  std::vector<std::string> rest;
  if (const auto hyphens = std::ranges::find(arguments, "--"); hyphens != arguments.end()) {
    rest.assign(hyphens + 1, arguments.end());
    arguments.erase(hyphens, arguments.end());
    if (!arguments.empty() && arguments[0] != "stress") {
      for (const std::string& word : rest) arguments.push_back('\0' + word);
    }
  }
  std::ranges::for_each(arguments, escape);

  CLI::App app(
      "Answers the Solitaire puzzle (HDU 1401) from a database: can the pieces get\n"
      "from one position to another within 8 steps and jumps?",
      "solitaire-db");
  app.set_help_flag("-h,--help", "Print this help");
  app.set_version_flag("--version", "solitaire-db " SOLITAIRE_VERSION);
  app.footer("Example:\n  solitaire-db build && solitaire-db query pairs.txt");
  app.option_defaults()->disable_flag_override();
  app.require_subcommand(0, 1);

  Exit status = Exit::kDone;
  const auto add = [&]<typename Options>(const char* name, Exit (*run)(const Options&),
                                         const char* summary, const std::string& example) {
    // The program starts faster if it declares only the chosen subcommand, and only its options.
    if (!arguments.empty() && !arguments[0].starts_with('-') && arguments[0] != name) return;
    CLI::App* command = app.add_subcommand(name, summary)->footer("Example:\n  " + example);
    command->preparse_callback([&, command, run](std::size_t) {
      const auto options = std::make_shared<Options>();
      declare(*command, *options);
      if constexpr (std::is_same_v<Options, StressOptions>) options->command = rest;
      require_values(*command, arguments);
      command->callback([&status, run, options] { status = run(*options); });
    });
  };
  add("build", run_build, "Build the database, once",
      "solitaire-db build --board 6x6 --pieces 5 --db six.lmdb");
  add("query", run_query, "Answer pairs from the database",
      "echo 4 4 4 5 5 4 6 5  2 4 3 3 3 6 4 6 | solitaire-db query --path");
  add("solve", run_solve, "Answer pairs by live search, with no database",
      "echo 1 1 1 2 2 1 2 2  7 7 7 8 8 7 8 8 | solitaire-db solve --moves any --distance");
  add("verify", run_verify, "Compare the database with a live search",
      "solitaire-db verify --pairs 100000 --seed 1");
  add("info", run_info, "Describe the database", "solitaire-db info --json");
  add("reach", run_reach, "List or count the positions within some moves of one",
      "solitaire-db reach 4 4 4 5 5 4 6 5 --moves 3 --count");
  add("census", run_census, "Count the pairs at each distance, with no database",
      "solitaire-db census --board 6x6 --pieces 3");
  add("generate", run_generate, "Write test pairs and their answers",
      "solitaire-db generate --count 1000 --distance 8-9 --answers test.out > test.in");
  add("stress", run_stress, "Test the solver whose command follows --, and explain its failures",
      "solitaire-db stress --memory 32 -- python3 solution.py");
  add("check", run_check, "Check a file of answers, with no database",
      "solitaire-db check --path 01.in answers.txt");
  add("upgrade", run_upgrade, "Replace a database of an older format",
      "solitaire-db upgrade --db six.lmdb");

  try {
    require_safe_standard_output({});
    app.parse(std::vector(arguments.rbegin(), arguments.rend()));
    if (app.get_subcommands().empty()) throw CLI::RequiredError("A subcommand");
  } catch (const CLI::Success& request) {
    std::ostringstream help;
    app.exit(request, help);
    print(help.str());
  } catch (const CLI::ParseError& error) {
    const auto chosen = app.get_subcommands();
    throw InvalidArgument(format_text("{}; see solitaire-db {}--help", error.what(),
                                      chosen.empty() ? "" : chosen[0]->get_name() + ' '));
  }
  return status;
}

}  // namespace solitaire::cli
