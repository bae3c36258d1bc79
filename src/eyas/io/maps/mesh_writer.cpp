#include "eyas/io/maps/mesh_writer.h"

#include <assimp/Exporter.hpp>
#include <assimp/scene.h>

namespace eyas {

void write_glb(const fs::path& path, const Geometry& mesh) {
  // The scene owns all that is allocated here.
  aiScene scene;
  scene.mNumMaterials = scene.mNumMeshes = 1;
  scene.mMaterials = new aiMaterial*[1]{new aiMaterial};
  scene.mMeshes = new aiMesh*[1]{new aiMesh};
  scene.mRootNode = new aiNode("world");
  scene.mRootNode->mNumMeshes = 1;
  scene.mRootNode->mMeshes = new unsigned[1]{0};

  aiMesh& out = *scene.mMeshes[0];
  out.mPrimitiveTypes = aiPrimitiveType_TRIANGLE;
  out.mVertices = new aiVector3D[mesh.points.size()];
  for (const Vector3d& point : mesh.points) {
    out.mVertices[out.mNumVertices++] = {float(point.x()), float(point.z()), float(-point.y())};
  }
  out.mFaces = new aiFace[mesh.triangles.size()];
  for (const auto& [a, b, c] : mesh.triangles) {
    aiFace& face = out.mFaces[out.mNumFaces++];
    face.mNumIndices = 3;
    face.mIndices = new unsigned[3]{a, b, c};
  }

  Assimp::Exporter exporter;
  const aiExportDataBlob* blob = exporter.ExportToBlob(&scene, "glb2");
  if (blob == nullptr) throw std::runtime_error(path.string() + ": " + exporter.GetErrorString());
  write_file(path, {static_cast<const char*>(blob->data), blob->size});
}

}  // namespace eyas
