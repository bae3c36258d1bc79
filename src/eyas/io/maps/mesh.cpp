#include "eyas/io/maps/mesh.h"

#include <set>

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include "eyas/io/folders.h"

namespace eyas {
namespace {

/// Scenes name other files, such as buffers and materials, by any path they like.
class FolderOnly final : public Assimp::IOSystem {
 public:
  explicit FolderOnly(fs::path scene) : scene_(std::move(scene)) {}

  bool Exists(const char* path) const override {
    return path == scene_ || (lies_within(path, scene_.parent_path()) && fs::is_regular_file(path));
  }
  Assimp::IOStream* Open(const char* path, const char* /*mode*/) override {
    return Exists(path) ? disk_.Open(path, "rb") : nullptr;
  }
  void Close(Assimp::IOStream* stream) override { disk_.Close(stream); }
  char getOsSeparator() const override { return disk_.getOsSeparator(); }

 private:
  fs::path scene_;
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
  geometry.check_size();
}

void add_node(const aiScene& scene, const aiNode& node, const Eigen::Affine3d& scene_from_parent,
              Geometry& geometry) {
  using RowMajor = Eigen::Matrix<ai_real, 4, 4, Eigen::RowMajor>;
  const Eigen::Affine3d scene_from_node =
      scene_from_parent * Eigen::Affine3d(RowMajor(node.mTransformation[0]).cast<double>());
  for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
    add_mesh(*scene.mMeshes[index], scene_from_node, geometry);
  }
  for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
    add_node(scene, *child, scene_from_node, geometry);
  }
}

}  // namespace

bool is_mesh(const fs::path& path) {
  return Assimp::Importer().IsExtensionSupported(extension_of(path));
}

Geometry read_mesh(const fs::path& path, bool raw_axes) {
  Assimp::Importer importer;
  importer.SetIOHandler(new FolderOnly(path));  // The importer deletes it.
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, raw_axes);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION, raw_axes);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  const aiScene* scene =
      importer.ReadFile(path.string(), aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                           aiProcess_GlobalScale);
  if (!scene) throw InputError(std::string("not a readable mesh: ") + importer.GetErrorString());

  // Assimp turns scenes to y up, but for those whose format says nothing or has z up by rule.
  static const std::set<std::string> z_up{".3mf", ".amf", ".obj", ".off", ".stl"};
  Geometry geometry{.up = z_up.contains(extension_of(path)) ? "z" : "y", .single_precision = true};
  add_node(*scene, *scene->mRootNode, Eigen::Affine3d::Identity(), geometry);
  return geometry;
}

}  // namespace eyas
