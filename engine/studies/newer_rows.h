#pragma once

#include "studies/input_file.h"

// Rows that come after the log that a model learnt from. `what` names them in an InputError.
namespace digestwin {

/// Gives the table a row for every day of the span, and no other.
void spanDays(Table& table, int firstDay, int lastDay);

void requireSameCalendar(const Table& given, const Table& log, std::string_view what);
void requireSameUnit(const Column& given, const Column& own, std::string_view what);

/// Reads a file by that mapping. If it does not show its order of day and month, the log's counts.
Import beginLike(const InputFile& log, const std::string& path, Mapping given);

/// Reads a newer log as `log` was read, but for what `read` says.
std::shared_ptr<const PlantLog> readNewerLog(const InputFile& log, const std::string& path,
                                             const ReadOptions& read);

/// Writes the newer values into the columns of the same names, from the table's first day on.
/// Throws InputError if they have other units or another kind of day.
void mergeRows(Table& table, const Table& newer, std::vector<std::string>& notes);

}  // namespace digestwin
