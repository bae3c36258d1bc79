#include "eyas/identify/gp/lapack.h"

#include <algorithm>

// The Fortran interface, which every implementation exports. conda-forge ships no header for it.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
using Flag = const char*;
using Size = const int*;
using Values = const double*;
void dpotrf_(Flag triangle, Size n, double* a, Size lda, int* status);
void dpotri_(Flag triangle, Size n, double* a, Size lda, int* status);
void dtrsv_(Flag triangle, Flag transpose, Flag diagonal, Size n, Values a, Size lda, double* x,
            Size stride);
void dtrsm_(Flag side, Flag triangle, Flag transpose, Flag diagonal, Size m, Size n, Values alpha,
            Values a, Size lda, double* b, Size ldb);
void dsyrk_(Flag triangle, Flag transpose, Size n, Size k, Values alpha, Values a, Size lda,
            Values beta, double* c, Size ldc);
void dsymm_(Flag side, Flag triangle, Size m, Size n, Values alpha, Values a, Size lda, Values b,
            Size ldb, Values beta, double* c, Size ldc);
void dgemv_(Flag transpose, Size m, Size n, Values alpha, Values a, Size lda, Values x,
            Size x_stride, Values beta, double* y, Size y_stride);
}
// NOLINTEND(readability-identifier-naming)

namespace eyas::lapack {
namespace {

constexpr double zero = 0;
constexpr double one = 1;
constexpr double minus_one = -1;
constexpr int contiguous = 1;

/// A matrix's dimensions as Fortran takes them.
struct Extent {
  template <class Matrix>
  explicit Extent(const Matrix& matrix)
      : rows(int(matrix.rows())),
        columns(int(matrix.cols())),
        stride(std::max(int(matrix.outerStride()), 1)) {}

  int rows;
  int columns;
  int stride;
};

VectorXd substitute(const MatrixXd& factor, Flag transpose, VectorXd vector) {
  const Extent a(factor);
  dtrsv_("L", transpose, "N", &a.rows, factor.data(), &a.stride, vector.data(), &contiguous);
  return vector;
}

}  // namespace

bool factorise(MatrixXd& matrix) {
  const Extent a(matrix);
  int status = 0;
  dpotrf_("L", &a.rows, matrix.data(), &a.stride, &status);
  return status == 0;
}

void invert_factorised(MatrixXd& factor) {
  const Extent a(factor);
  int status = 0;  // Only a zero on the diagonal sets it, and a factor has none.
  dpotri_("L", &a.rows, factor.data(), &a.stride, &status);
}

void whiten_rows(const MatrixXd& factor, MatrixXd& rows) {
  const Extent a(factor);
  const Extent b(rows);
  dtrsm_("R", "L", "T", "N", &b.rows, &b.columns, &one, factor.data(), &a.stride, rows.data(),
         &b.stride);
}

VectorXd solve(const MatrixXd& factor, VectorXd vector) {
  return substitute(factor, "N", std::move(vector));
}

VectorXd solve_transposed(const MatrixXd& factor, VectorXd vector) {
  return substitute(factor, "T", std::move(vector));
}

void add_gram(const MatrixXd& rows, MatrixXd& sum) {
  const Extent a(rows);
  const Extent c(sum);
  dsyrk_("L", "T", &a.columns, &a.rows, &one, rows.data(), &a.stride, &one, sum.data(), &c.stride);
}

MatrixXd symmetric_product(const MatrixXd& symmetric, const MatrixXd& other) {
  const Extent b(other);
  MatrixXd product(other.rows(), other.cols());
  dsymm_("L", "L", &b.rows, &b.columns, &one, symmetric.data(), &b.stride, other.data(), &b.stride,
         &zero, product.data(), &b.stride);
  return product;
}

void subtract_product(const MatrixView& matrix, const VectorXd& vector,
                      Eigen::Ref<VectorXd> result) {
  const Extent a(matrix);
  dgemv_("N", &a.rows, &a.columns, &minus_one, matrix.data(), &a.stride, vector.data(), &contiguous,
         &one, result.data(), &contiguous);
}

}  // namespace eyas::lapack
