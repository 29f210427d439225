declare module "ml-regression" {
  class Regression {
    constructor(x: number[], y: number[], degree?: number);
    coefficients: number[];
  }

  export { Regression as PolynomialRegression, Regression as SimpleLinearRegression };
}
