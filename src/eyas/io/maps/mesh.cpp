#include "eyas/io/maps/mesh.h"

#include <set>

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include "eyas/io/folders.h"
#include "eyas/io/isolated.h"

namespace eyas {
namespace {

using Outlet = IsolatedReader::Outlet;

/// Scenes name other files, such as buffers and materials, by any path they like.
class FolderOnly final : public Assimp::IOSystem {
 public:
  FolderOnly(fs::path scene, const Outlet& outlet) : scene_(std::move(scene)), outlet_(outlet) {}

  bool Exists(const char* path) const override {
    return path == scene_ || (lies_within(path, scene_.parent_path()) && fs::is_regular_file(path));
  }
  Assimp::IOStream* Open(const char* path, const char* /*mode*/) override {
    if (!Exists(path)) return nullptr;
    if (opened_.insert(fs::canonical(path)).second) outlet_.allow_for(fs::file_size(path));
    return disk_.Open(path, "rb");
  }
  void Close(Assimp::IOStream* stream) override { disk_.Close(stream); }
  char getOsSeparator() const override { return disk_.getOsSeparator(); }

 private:
  fs::path scene_;
  const Outlet& outlet_;
  std::set<fs::path> opened_;
  Assimp::DefaultIOSystem disk_;
};

void add_mesh(const aiMesh& mesh, const Eigen::Affine3d& scene_from_mesh, Geometry& geometry) {
  const auto first = uint32_t(geometry.points.size());
  for (const aiVector3D& vertex : std::span(mesh.mVertices, mesh.mNumVertices)) {
    geometry.points.push_back(scene_from_mesh * Vector3d(vertex.x, vertex.y, vertex.z));
  }
  const bool mirrored = scene_from_mesh.linear().determinant() < 0;
  for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
    if (face.mNumIndices != 3) continue;
    geometry.triangles.push_back({first + face.mIndices[0], first + face.mIndices[mirrored ? 2 : 1],
                                  first + face.mIndices[mirrored ? 1 : 2]});
  }
}

/// A mesh, where one node puts it.
struct Instance {
  const aiMesh* mesh;
  Eigen::Affine3d scene_from_mesh;
};

void add_node(const aiScene& scene, const aiNode& node, const Eigen::Affine3d& scene_from_parent,
              std::vector<Instance>& instances) {
  using RowMajor = Eigen::Matrix<ai_real, 4, 4, Eigen::RowMajor>;
  const Eigen::Affine3d scene_from_node =
      scene_from_parent * Eigen::Affine3d(RowMajor(node.mTransformation[0]).cast<double>());
  for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
    instances.push_back({scene.mMeshes[index], scene_from_node});
  }
  for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
    add_node(scene, *child, scene_from_node, instances);
  }
}

Geometry flatten(const aiScene& scene, const Outlet& outlet) {
  std::vector<Instance> instances;
  add_node(scene, *scene.mRootNode, Eigen::Affine3d::Identity(), instances);
  size_t points = 0;
  size_t triangles = 0;
  for (const Instance& instance : instances) {
    points += instance.mesh->mNumVertices;
    triangles += instance.mesh->mNumFaces;
  }
  Geometry::check_size(points, triangles);
  outlet.allow_for(points + triangles);
  Geometry geometry;
  geometry.points.reserve(points);
  geometry.triangles.reserve(triangles);
  for (const auto& [mesh, scene_from_mesh] : instances) add_mesh(*mesh, scene_from_mesh, geometry);
  return geometry;
}

/// Sends the points, then the triangles.
void import_scene(const fs::path& path, bool raw_axes, const Outlet& outlet) {
  // Never deleted: the process ends sooner than its millions of faces could be freed.
  Assimp::Importer& importer = *new Assimp::Importer;
  importer.SetIOHandler(new FolderOnly(path, outlet));
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, raw_axes);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION, raw_axes);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  const aiScene* scene =
      importer.ReadFile(path.string(), aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                           aiProcess_GlobalScale);
  if (!scene) throw InputError(std::string("not a readable mesh: ") + importer.GetErrorString());
  const Geometry geometry = flatten(*scene, outlet);
  outlet.send(geometry.points);
  outlet.send(geometry.triangles);
}

}  // namespace

bool is_mesh(const fs::path& path) {
  return Assimp::Importer().IsExtensionSupported(extension_of(path));
}

Geometry read_mesh(const fs::path& path, bool raw_axes) {
  const IsolatedReader reader([&](const Outlet& outlet) { import_scene(path, raw_axes, outlet); });
  // Assimp turns scenes to y up, but for those whose format says nothing or has z up by rule.
  static const std::set<std::string> z_up{".3mf", ".amf", ".obj", ".off", ".stl"};
  return {.points = reader.receive<Vector3d>(),
          .triangles = reader.receive<Triangle>(),
          .up = z_up.contains(extension_of(path)) ? "z" : "y",
          .single_precision = true};
}

}  // namespace eyas
