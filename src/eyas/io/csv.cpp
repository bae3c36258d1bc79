#include "eyas/io/csv.h"

#include <algorithm>
#include <cctype>
#include <limits>
#include <map>
#include <set>

#include <fmt/format.h>

#include "eyas/core/error.h"
#include "eyas/core/text.h"
#include "eyas/io/words.h"

namespace eyas {
namespace {

constexpr double missing = std::numeric_limits<double>::quiet_NaN();
constexpr size_t max_columns = 100'000;
constexpr size_t rows_sampled = 200;
constexpr std::string_view comment_marks = "#%";

/// `name` in lower case, without blanks, hyphens and underscores.
std::string folded(std::string_view name) {
  std::string result;
  for (const unsigned char letter : name) {
    if (letter != ' ' && letter != '_' && letter != '-') result += char(std::tolower(letter));
  }
  return result;
}

std::string unescaped(std::string_view cell) {
  std::string text;
  for (size_t i = 0; i < cell.size(); i += cell.substr(i, 2) == "\"\"" ? 2 : 1) text += cell[i];
  return text;
}

std::optional<double> parse_cell(std::string_view cell) {
  if (cell.empty()) return missing;
  if (const auto value = parse_word<double>(cell, '.')) return value;
  if (const auto value = parse_word<double>(cell, ',')) return value;
  const std::string word = folded(cell);
  if (word == "true" || word == "false") return word == "true";
  if (word == "n/a" || word == "#n/a" || word == "na" || word == "null") return missing;
  return std::nullopt;
}

/// The mark in a number such as 1,234 or 12.500, which could also part thousands. Else 0.
char doubtful_mark(std::string_view number) {
  if (number.starts_with('-') || number.starts_with('+')) number.remove_prefix(1);
  if (number.size() < 5 || number.size() > 7 || number.front() == '0') return 0;
  const char mark = number[number.size() - 4];
  const bool has_exponent = number.find_first_of("eE") != std::string_view::npos;
  return (mark == '.' || mark == ',') && !has_exponent ? mark : '\0';
}

}  // namespace

void CsvReader::Row::split() {
  const char* at = rest.data();
  const char* const end = at + rest.size();
  cells.clear();
  line = next_line++;
  quote_open = false;
  for (bool more = true; more;) {
    while (at != end && *at == ' ') ++at;
    const char* const first = at;
    if (at != end && *at == '"') {
      for (quote_open = true, ++at; at != end && (quote_open || *at == '"'); ++at) {
        quote_open ^= *at == '"';
        next_line += *at == '\n';
      }
    }
    while (at != end && *at != separator && *at != '\n' && *at != '\r') ++at;
    std::string_view cell(first, at);
    while (!cell.empty() && (cell.back() == ' ' || cell.back() == '\t')) cell.remove_suffix(1);
    if (cell.size() > 1 && cell.front() == '"' && cell.back() == '"') {
      cell = trim(cell.substr(1, cell.size() - 2));
    }
    if (cells.size() <= max_columns) cells.push_back(cell);
    more = at != end && *at == separator;
    at += more;
  }
  rest = {at, end};
  terminated = !rest.empty();
  if (terminated) rest.remove_prefix(rest.starts_with("\r\n") ? 2 : 1);
}

bool CsvReader::Row::advance() {
  while (!rest.empty()) {
    split();
    if (filled_width() > 0) return true;
  }
  return false;
}

size_t CsvReader::Row::filled_width() const {
  size_t width = cells.size();
  while (width > 0 && cells[width - 1].empty()) --width;
  return width;
}

bool CsvReader::Row::is_comment() const {
  // A spreadsheet writes its errors as #DIV/0! or #NAME?, and a row that starts with one is data.
  const bool is_error = (cells[0].ends_with('!') || cells[0].ends_with('?')) &&
                        std::ranges::none_of(cells[0], [](unsigned char letter) {
                          return letter == ' ' || std::islower(letter) != 0;
                        });
  return !is_error && !cells[0].empty() &&
         comment_marks.find(cells[0][0]) != std::string_view::npos && !parse_cell(cells[0]);
}

size_t CsvReader::Row::name_count() const {
  std::set<std::string_view> names;
  for (const std::string_view cell : cells) {
    if (!parse_cell(cell)) names.insert(cell);
  }
  return names.size();
}

// The header is the row with the most names that is no wider than the data. It may be a comment, as
// NumPy and rostopic write it, but a plain row wins a tie.
CsvReader::Row CsvReader::find_header(std::string_view text) {
  Row best;
  size_t best_score = 0;
  for (const char separator : {'\t', ';', ','}) {
    std::vector<Row> rows;
    std::map<size_t, int> rows_by_width;
    size_t usual_width = 0;
    for (Row row{text, separator}; rows.size() < rows_sampled && row.advance();) {
      rows.push_back(row);
      if (row.is_comment()) continue;
      const int count = ++rows_by_width[row.cells.size()];
      if (count >= rows_by_width[usual_width]) usual_width = row.cells.size();
    }
    for (size_t i = 0; i < rows.size(); ++i) {
      const size_t names = rows[i].name_count();
      const bool above_data = i + 1 < rows.size() && rows[i + 1].name_count() == 0;
      const bool fits = rows[i].filled_width() <= usual_width || (above_data && usual_width > 1);
      const size_t score = 2 * names + (rows[i].is_comment() ? 0 : 1);
      if (names == 0 || !fits || score <= best_score) continue;
      best = rows[i];
      best_score = score;
    }
  }
  return best;
}

CsvReader::CsvReader(const fs::path& path) : path_(path), file_(path) {
  const std::string_view text = without_byte_order_mark(file_.text());
  if (text.substr(0, 64).find('\0') != std::string_view::npos) {
    throw InputError(fmt::format("{}: not UTF-8 text; save it as CSV UTF-8", path.string()));
  }
  row_ = header_row_ = find_header(text);
  if (row_.cells.empty()) {
    throw InputError(fmt::format("{}: no row of column names was found", path.string()));
  }
  if (row_.cells.size() > max_columns) {
    throw InputError(fmt::format("{}: more than {} columns", path.string(), max_columns));
  }
  for (size_t i = 0; i < row_.filled_width(); ++i) header_.push_back(unescaped(row_.cells[i]));
  if (row_.is_comment()) header_[0] = std::string(trim(header_[0].substr(1)));
}

size_t CsvReader::column(std::string_view name) const {
  const bool exact = std::ranges::count(header_, name) > 0;
  const auto matches = [&](const std::string& other) {
    return exact ? other == name : folded(other) == folded(name);
  };
  const auto count = std::ranges::count_if(header_, matches);
  if (count == 1) return std::ranges::find_if(header_, matches) - header_.begin();
  const std::string place = fmt::format("{}: line {}", path_.string(), header_row_.line);
  if (count > 1)
    throw InputError(fmt::format("{}: {} columns are called '{}'", place, count, name));
  throw InputError(fmt::format("{}: no column '{}'; the nearest is '{}'", place, name,
                               nearest_name(name, header_)));
}

bool CsvReader::next_row() {
  while (row_.advance()) {
    if (row_.quote_open) {
      throw InputError(fmt::format("{}: line {}: a quote is never closed", path_.string(), line()));
    }
    // Files that were joined repeat their header.
    if (row_.is_comment() || row_.cells == header_row_.cells) continue;
    if (row_.filled_width() > header_.size()) {
      throw InputError(fmt::format("{}: line {}: {} cells, but line {} names {} columns",
                                   path_.string(), line(), row_.filled_width(), header_row_.line,
                                   header_.size()));
    }
    return true;
  }
  return false;
}

bool CsvReader::cut_off() const { return !row_.terminated && row_.cells.size() < header_.size(); }

std::string_view CsvReader::cell(size_t column) const {
  return column < row_.cells.size() ? row_.cells[column] : std::string_view();
}

std::string CsvReader::text(size_t column) const { return unescaped(cell(column)); }

bool CsvReader::holds_number(size_t column) const { return parse_cell(cell(column)).has_value(); }

double CsvReader::number(size_t column) const {
  const std::optional<double> value = parse_cell(cell(column));
  if (!value)
    refuse(
        column,
        "is not a number; write plain digits, with - for minus and no unit or thousands separator");
  if (const char mark = doubtful_mark(cell(column)); mark != 0 && mark != decimal_mark()) {
    refuse(column, "could be a decimal or thousands; write it with one more or one less decimal");
  }
  return *value;
}

// The mark of the first number that leaves no doubt. Only semicolons cast doubt on a point.
char CsvReader::decimal_mark() const {
  for (Row row = header_row_; !decimal_mark_ && row.advance();) {
    for (const std::string_view cell : row.cells) {
      const size_t at = cell.find_first_of(".,");
      if (at != std::string_view::npos && !doubtful_mark(cell) && parse_cell(cell)) {
        decimal_mark_ = cell[at];
      }
    }
  }
  if (!decimal_mark_) decimal_mark_ = row_.separator == ';' ? '\0' : '.';
  return *decimal_mark_;
}

void CsvReader::refuse(size_t column, std::string_view cause) const {
  throw InputError(fmt::format("{}: line {}, column '{}': '{:.60}' {}", path_.string(), line(),
                               header_[column], cell(column), cause));
}

std::vector<std::string> read_csv_header(const fs::path& path) { return CsvReader(path).header(); }

CsvColumns read_csv_columns(const fs::path& path, const std::vector<std::string>& names) {
  CsvReader reader(path);
  std::vector<size_t> columns(names.size());
  std::ranges::transform(names, columns.begin(), [&](auto& name) { return reader.column(name); });
  CsvColumns table{.values = std::vector<std::vector<double>>(names.size())};
  while (reader.next_row()) {
    table.lines.push_back(reader.line());
    for (size_t i = 0; i < columns.size(); ++i) {
      table.values[i].push_back(reader.cut_off() ? missing : reader.number(columns[i]));
    }
  }
  return table;
}

std::string csv_cell(std::string_view text) {
  const std::string_view content = trim(text);
  const bool formula = content.substr(0, 1).find_first_of("=+-@") == 0;
  if (!formula && content == text && text.find_first_of(",;\"\t\r\n") == std::string_view::npos) {
    return std::string(text);
  }
  std::string cell = formula ? "\"'" : "\"";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return cell + '"';
}

}  // namespace eyas
