#pragma once

#include "eyas/identify/matrix.h"

/// The dense algebra that dominates a fit, on BLAS and LAPACK. Of a symmetric or triangular
/// matrix, only the lower triangle is read or written.
namespace eyas::lapack {

/// Replaces `matrix` by its Cholesky factor L. False if it is not positive definite.
[[nodiscard]] bool factorise(MatrixXd& matrix);

/// Replaces the factor L by the inverse of L L'.
void invert_factorised(MatrixXd& factor);

/// Replaces each row r of `rows` by (L^-1 r')'.
void whiten_rows(const MatrixXd& factor, MatrixXd& rows);

/// The x for which L x = `vector`.
VectorXd solve(const MatrixXd& factor, VectorXd vector);

/// The x for which L' x = `vector`.
VectorXd solve_transposed(const MatrixXd& factor, VectorXd vector);

/// Adds `rows`' `rows` to `sum`.
void add_gram(const MatrixXd& rows, MatrixXd& sum);

MatrixXd symmetric_product(const MatrixXd& symmetric, const MatrixXd& other);

/// Subtracts `matrix` times `vector` from `result`.
void subtract_product(const MatrixView& matrix, const VectorXd& vector,
                      Eigen::Ref<VectorXd> result);

}  // namespace eyas::lapack
