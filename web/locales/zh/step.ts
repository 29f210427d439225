import type { stepAndTable as english } from "../en/step.ts";

export const stepAndTable: typeof english = {
  arithmetic: "演算",
  history: "迭代记录",
  stepFromTo: (from, to) => `第 ${from} → ${to} 步`,
  stepNotTaken: "下一步（未执行）",
  stepLegend: "α 是学习率，g 是梯度，r = 预测值 − y；对截距而言 x 为 1。",
  spaceNotes: {
    raw: "",
    scaled: "撇号（′）表示标准化后的参数。",
    whitened: "双撇号（″）表示白化后的参数：把标准化后的各项重新组合，使它们互不相关。",
  },
  row: "行",
  prediction: "预测值",
  residual: "残差",
  shareOf: (parameter) => `对 g(${parameter}) 的贡献`,
  gradientTotal: "梯度 g",
  gradientOfAll: (rows) => `梯度 g（共 ${rows} 行）`,
  withRidge: "（含岭惩罚）",
  addRow: "添加一行",
  gapCell: "缺失，已略去",
  nextLeftOut: (rows) => `查找略去的 ${rows} 行`,
};
