#pragma once

#include <array>

#include "eyas/cli/verb.h"

namespace eyas {

std::unique_ptr<Verb> make_run_verb();
std::unique_ptr<Verb> make_resume_verb();
std::unique_ptr<Verb> make_init_verb();
std::unique_ptr<Verb> make_collect_verb();
std::unique_ptr<Verb> make_train_verb();
std::unique_ptr<Verb> make_evaluate_verb();
std::unique_ptr<Verb> make_predict_verb();
std::unique_ptr<Verb> make_label_verb();
std::unique_ptr<Verb> make_inspect_verb();
std::unique_ptr<Verb> make_identify_verb();
std::unique_ptr<Verb> make_report_verb();
std::unique_ptr<Verb> make_study_verb();
std::unique_ptr<Verb> make_tune_verb();
std::unique_ptr<Verb> make_serve_verb();
std::unique_ptr<Verb> make_export_verb();

/// In the order of `eyas --help`.
inline constexpr std::array verb_makers{
    make_run_verb,       //
    make_resume_verb,    //
    make_init_verb,      //
    make_collect_verb,   //
    make_train_verb,     //
    make_evaluate_verb,  //
    make_predict_verb,   //
    make_label_verb,     //
    make_inspect_verb,   //
    make_identify_verb,  //
    make_report_verb,    //
    make_study_verb,     //
    make_tune_verb,      //
    make_serve_verb,     //
    make_export_verb,    //
};

}  // namespace eyas
