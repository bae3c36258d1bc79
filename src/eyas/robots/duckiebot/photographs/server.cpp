#include "eyas/robots/duckiebot/photographs/server.h"

#include <fmt/format.h>
#include <httplib.h>
#include <nlohmann/json.hpp>

#include "eyas/core/embedded.h"
#include "eyas/core/text.h"
#include "eyas/io/logs/messages.h"
#include "eyas/robots/duckiebot/photographs/footage.h"
#include "eyas/robots/duckiebot/photographs/labelling.h"
#include "eyas/robots/duckiebot/photographs/overlay.h"

namespace eyas {

const EmbeddedFiles& labelling_page();

namespace duckiebot {
namespace {

using httplib::Request;
using httplib::Response;

constexpr const char* loopback = "127.0.0.1";

struct ServerOptions {
  FootageOptions footage;
  int frames = 70;

  void describe(Options& options) {
    footage.describe(options);
    options.add("frames", frames, "How many to pick from a log", {1, 3000});
  }
};

double number(const Request& request, const std::string& name) {
  const auto value = parse_number(request.get_param_value(name));
  if (!value || std::abs(*value) > 1e6) throw InputError("'" + name + "' must be a number");
  return *value;
}

size_t frame_of(const Request& request) { return std::stoul(request.matches[1]); }

Json to_json(const LanePose& lane) {
  return {{"d", lane.d_m},
          {"phi", lane.phi_rad},
          {"bend", lane.bends_rad[0]},
          {"next_bend", lane.bends_rad[1]}};
}

void answer(Response& response, const Json& body) {
  response.set_content(format_json(body), "application/json");
}

Json list_frames(const Labelling& labelling) {
  Json list = Json::array();
  for (const auto& [name, guess, label] : labelling.frames()) {
    Json& frame = list.emplace_back(Json{{"name", name}, {"guess", to_json(guess)}});
    if (label) frame["label"] = to_json({label->d_m, label->phi_rad, guess.bends_rad});
  }
  return list;
}

/// The page leaves all geometry to this, so that it draws what `eyas predict` draws.
Json draw_overlay(const Request& request, const Rig& rig) {
  const auto pair = [&](const char* first, const char* second) {
    return Vector2d(number(request, first), number(request, second));
  };
  LanePose lane{number(request, "d"),
                number(request, "phi"),
                {number(request, "bend"), number(request, "next_bend")}};
  if (request.has_param("from_x")) {
    lane = dragged(lane, rig, pair("from_x", "from_y"), pair("to_x", "to_y"));
  }
  Json overlay{{"lane", to_json(lane)}};
  for (const Stroke& stroke : lane_strokes(lane, rig)) {
    Json spots = Json::array();
    for (const Vector2d& spot : stroke.spots) spots.push_back({spot.x(), spot.y()});
    overlay["strokes"].push_back({{"colour", stroke.colour}, {"spots", spots}});
  }
  return overlay;
}

void add_routes(httplib::Server& server, Labelling& labelling) {
  const auto add_file = [&](const char* path, const char* name, const char* type) {
    server.Get(path, [=](const Request&, Response& response) {
      response.set_content(std::string(labelling_page().at(name)), type);
    });
  };
  add_file("/", "page.html", "text/html; charset=utf-8");
  add_file("/page.css", "page.css", "text/css");
  add_file("/page.js", "page.js", "text/javascript");
  server.Get("/frames",
             [&](const Request&, Response& response) { answer(response, list_frames(labelling)); });
  server.Get("/overlay", [&](const Request& request, Response& response) {
    answer(response, draw_overlay(request, labelling.rig()));
  });
  server.Get(R"(/images/(\d{1,9}))", [&](const Request& request, Response& response) {
    response.set_content(labelling.jpeg(frame_of(request)), "image/jpeg");
  });
  server.Put(R"(/labels/(\d{1,9}))", [&](const Request& request, Response&) {
    labelling.save(frame_of(request), number(request, "d"), number(request, "phi"));
  });
  server.Delete(R"(/labels/(\d{1,9}))",
                [&](const Request& request, Response&) { labelling.forget(frame_of(request)); });
}

/// Any site that the person has open can have their browser call a local port. It cannot forge the
/// origin, though, and it gives itself away by its host name if it points that name here.
bool comes_from_own_page(const Request& request) {
  const std::string host = request.get_header_value("Host");
  const std::string name = host.substr(0, host.rfind(':'));
  return (name == loopback || name == "localhost") &&
         (request.method == "GET" || request.get_header_value("Origin") == "http://" + host);
}

void add_guards(httplib::Server& server) {
  server.set_payload_max_length(1 << 10);
  server.set_default_headers(
      {{"Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'"},
       {"Cross-Origin-Resource-Policy", "same-origin"},
       {"X-Content-Type-Options", "nosniff"},
       {"Cache-Control", "no-store"}});
  server.set_pre_routing_handler([](const Request& request, Response& response) {
    if (comes_from_own_page(request)) return httplib::Server::HandlerResponse::Unhandled;
    response.status = httplib::StatusCode::Forbidden_403;
    return httplib::Server::HandlerResponse::Handled;
  });
  server.set_exception_handler(
      [](const Request&, Response& response, const std::exception_ptr& thrown) {
        try {
          std::rethrow_exception(thrown);
        } catch (const std::exception& error) {
          response.status = dynamic_cast<const InputError*>(&error) != nullptr
                                ? httplib::StatusCode::BadRequest_400
                                : httplib::StatusCode::InternalServerError_500;
          response.set_content(error.what(), "text/plain; charset=utf-8");
        }
      });
}

fs::path folder_to_label(const Policy& policy, const LabellingRequest& request,
                         const ServerOptions& options) {
  if (holds_messages(request.input)) {
    fs::path folder = make_output_folder(request.out, "labels");
    extract_varied_frames(request.input, options.footage, policy, options.frames, folder);
    return folder;
  }
  if (!fs::is_directory(request.input)) {
    throw InputError(request.input.string() + ": is neither a folder nor a log");
  }
  if (!request.out.empty())
    throw InputError("a folder keeps its own labels, so --out does not apply");
  return request.input;
}

}  // namespace

void serve_labelling_page(const Policy& policy, const LabellingRequest& request) {
  ServerOptions options;
  Options::of(options).apply(request.settings);
  const View view = options.footage.view_for(policy);
  Labelling labelling(folder_to_label(policy, request, options), policy, view);

  httplib::Server server;
  // By default it would share a port that another server has.
  server.set_socket_options([](socket_t socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  });
  server.set_tcp_nodelay(true);
  add_guards(server);
  add_routes(server, labelling);
  int port = request.port;
  if (port == 0) {
    port = server.bind_to_any_port(loopback);
  } else if (!server.bind_to_port(loopback, port)) {
    port = -1;
  }
  if (port < 0)
    throw InputError(fmt::format("cannot listen on port {}: is it in use?", request.port));
  request.ready(fmt::format("http://{}:{}/", loopback, port), labelling.file());
  server.listen_after_bind();
}

}  // namespace duckiebot
}  // namespace eyas
