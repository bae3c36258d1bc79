#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "eyas/io/files.h"

namespace eyas {

/// Streams the rows of a CSV file as people save it: cells parted by commas, semicolons or tabs,
/// with or without quotes, decimal commas, blank rows, comments, and titles above the header.
/// Every method throws InputError, with the line, on what it cannot read or would have to guess.
class CsvReader {
 public:
  explicit CsvReader(const fs::path& path);

  const std::vector<std::string>& header() const { return header_; }

  /// The index of the column called `name`. Case and spacing count only if they tell columns apart.
  size_t column(std::string_view name) const;

  /// Moves to the next row of data. False at the end of the file.
  bool next_row();

  int64_t line() const { return row_.line; }

  /// Whether the file ends part of the way through this row.
  bool cut_off() const;

  std::string text(size_t column) const;

  /// NaN for an empty cell. True and false are 1 and 0.
  double number(size_t column) const;

  /// Whether the cell is empty or written as a number.
  bool holds_number(size_t column) const;

  [[noreturn]] void refuse(size_t column, std::string_view cause) const;

 private:
  /// A place in the file, and the row just before it.
  struct Row {
    std::string_view rest;
    char separator = ',';
    int64_t line = 0;
    int64_t next_line = 1;
    std::vector<std::string_view> cells;  ///< Without their outer quotes and blanks.
    bool terminated = true;
    bool quote_open = false;

    /// Reads the next row that is not blank.
    bool advance();
    void split();
    size_t filled_width() const;
    bool is_comment() const;
    size_t name_count() const;
  };

  static Row find_header(std::string_view text);
  std::string_view cell(size_t column) const;
  char decimal_mark() const;

  fs::path path_;
  MappedFile file_;
  Row header_row_;
  Row row_;
  std::vector<std::string> header_;
  mutable std::optional<char> decimal_mark_;  ///< Sought when first needed.
};

std::vector<std::string> read_csv_header(const fs::path& path);

struct CsvColumns {
  /// One for each name asked for. An empty cell is NaN, and so is all of a row that is cut off.
  std::vector<std::vector<double>> values;
  std::vector<int64_t> lines;  ///< The line in the file of each row.
};

CsvColumns read_csv_columns(const fs::path& path, const std::vector<std::string>& names);

/// `text` as one cell of output, which a spreadsheet will not take for a formula.
std::string csv_cell(std::string_view text);

}  // namespace eyas
