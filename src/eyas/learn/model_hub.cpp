#include "eyas/learn/model_hub.h"

#include <cstdlib>
#include <memory>
#include <mutex>
#include <regex>

#include <curl/curl.h>

#include "eyas/core/error.h"
#include "eyas/io/safetensors.h"

namespace eyas {
namespace {

constexpr curl_off_t max_model_bytes = curl_off_t{1} << 30;

std::string variable(const char* name, const std::string& otherwise) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : otherwise;
}

std::string download(const std::string& url) {
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl(curl_easy_init(),
                                                                 curl_easy_cleanup);
  std::string body;
  const curl_write_callback append = [](char* data, size_t, size_t count, void* text) {
    static_cast<std::string*>(text)->append(data, count);
    return count;
  };
  curl_easy_setopt(curl.get(), CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl.get(), CURLOPT_FOLLOWLOCATION, 1L);
  curl_easy_setopt(curl.get(), CURLOPT_FAILONERROR, 1L);
  curl_easy_setopt(curl.get(), CURLOPT_CONNECTTIMEOUT, 30L);
  curl_easy_setopt(curl.get(), CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt(curl.get(), CURLOPT_LOW_SPEED_TIME, 300L);
  curl_easy_setopt(curl.get(), CURLOPT_MAXFILESIZE_LARGE, max_model_bytes);
  curl_easy_setopt(curl.get(), CURLOPT_WRITEFUNCTION, append);
  curl_easy_setopt(curl.get(), CURLOPT_WRITEDATA, &body);
  if (const std::string bundle = variable("SSL_CERT_FILE", ""); !bundle.empty()) {
    curl_easy_setopt(curl.get(), CURLOPT_CAINFO, bundle.c_str());
  }
  if (const CURLcode code = curl_easy_perform(curl.get()); code != CURLE_OK) {
    throw std::runtime_error("cannot download " + url + ": " + curl_easy_strerror(code) +
                             ". A file from elsewhere can be named instead");
  }
  return body;
}

}  // namespace

fs::path fetch_model(const std::string& name) {
  if (name.size() > 200 || !std::regex_match(name, std::regex(R"(\w[\w.-]*/\w[\w.-]*)"))) {
    throw InputError("'" + name + "' is not a Hugging Face name of the form owner/model");
  }
  const fs::path cache = variable(
      "EYAS_CACHE", variable("XDG_CACHE_HOME", variable("HOME", ".") + "/.cache") + "/eyas");
  fs::path path = cache / "models" / name / "model.safetensors";
  static std::mutex one_at_a_time;
  const std::scoped_lock lock(one_at_a_time);
  if (!fs::exists(path)) {
    const std::string hub = variable("HF_ENDPOINT", "https://huggingface.co");
    const std::string bytes = download(hub + '/' + name + "/resolve/main/model.safetensors");
    write_atomically(path, [&](const fs::path& partial) {
      write_file(partial, bytes);
      read_safetensors(partial);  // A hotel's login page must not stay in the cache.
    });
  }
  return path;
}

}  // namespace eyas
