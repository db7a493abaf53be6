// Every word on the board, in each language. {0} and {1} are filled in by `say`.
import { type Language, LANGUAGES } from '../core/model/session.ts';

// prettier-ignore
const WORDS = {
  // States, and the reasons for them.
  permission: ['needs approval', 'precisa de aprovação', '等待批准'],
  waiting: ['needs an answer', 'precisa de resposta', '等待回答'],
  error: ['failed', 'falhou', '出错'],
  ready: ['ready', 'pronta', '就绪'],
  working: ['working', 'trabalhando', '工作中'],
  approval: ['needs approval', 'precisa de aprovação', '等待批准'],
  question: ['has a question', 'tem uma pergunta', '有问题要问'],
  plan: ['has a plan to review', 'tem um plano para revisar', '有计划待审阅'],
  form: ['has a form to fill in', 'tem um formulário para preencher', '有表单待填写'],
  limit: ['hit a limit', 'atingiu um limite', '已达用量上限'],
  login: ['needs a login', 'precisa de login', '需要登录'],
  billing: ['billing problem', 'problema de cobrança', '账单问题'],
  server: ['server error', 'erro do servidor', '服务器错误'],
  failure: ['API error', 'erro da API', 'API 错误'],
  done: ['done', 'concluída', '已完成'],

  // Badges.
  unattended: ['unattended', 'sem supervisão', '无人值守'],
  unused: ['not used yet', 'ainda não usada', '尚未使用'],
  dismissed: ['dismissed', 'dispensada', '已忽略'],
  unseen: ['unseen', 'não vista', '未查看'],
  snoozedFor: ['snoozed {0} more', 'adiada por mais {0}', '{0}后再提醒'],
  background: ['background', 'em segundo plano', '后台'],
  backgroundShell: ['shell running', 'shell em execução', 'shell 运行中'],
  context: ['context {0}%', 'contexto {0}%', '上下文 {0}%'],
  defaultProfile: ['default', 'padrão', '默认'],
  seconds: ['{0}s', '{0}s', '{0}秒'],
  minutes: ['{0}m', '{0}min', '{0}分钟'],
  hours: ['{0}h', '{0}h', '{0}小时'],
  days: ['{0}d', '{0}d', '{0}天'],

  // What a turn has done.
  oneFile: ['1 file', '1 arquivo', '1 个文件'],
  files: ['{0} files', '{0} arquivos', '{0} 个文件'],
  atLeast: ['at least {0}', 'pelo menos {0}', '至少 {0}'],
  build: ['build', 'build', '构建'],
  lint: ['lint', 'lint', '代码检查'],
  tests: ['tests', 'testes', '测试'],
  passes: ['{0} passes', '{0} passou', '{0}通过'],
  pass: ['{0} pass', '{0} passaram', '{0}通过'],
  fails: ['{0} fails', '{0} falhou', '{0}失败'],
  fail: ['{0} fail', '{0} falharam', '{0}失败'],
  again: ['{0} again', '{0} de novo', '{0}（已恢复）'],
  either: ['{0} or {1}', '{0} ou {1}', '{0}或{1}'],
  unclear: ['{0}: result unknown', '{0}: resultado desconhecido', '{0}：结果未知'],
  commit: ['committed', 'commit feito', '已提交'],
  push: ['pushed', 'push feito', '已推送'],
  deploy: ['deployed', 'publicado', '已部署'],
  tasks: ['{0}/{1} tasks', '{0}/{1} tarefas', '任务 {0}/{1}'],
  quiet: ['quiet for {0}', 'em silêncio há {0}', '已静默{0}'],
  slow: ['longer than usual', 'mais longo que o normal', '比平时久'],

  // The status line.
  editing: ['editing {0}', 'editando {0}', '正在编辑 {0}'],
  reading: ['reading {0}', 'lendo {0}', '正在阅读 {0}'],
  running: ['running {0}', 'executando {0}', '正在运行 {0}'],
  using: ['using {0}', 'usando {0}', '正在使用 {0}'],
  searching: ['searching', 'buscando', '正在搜索'],
  browsing: ['on the web', 'na web', '正在访问网页'],
  building: ['building', 'compilando', '正在构建'],
  testing: ['running tests', 'executando testes', '正在运行测试'],
  delegating: ['1 agent at work', '1 agente trabalhando', '1 个代理在工作'],
  agents: ['{0} agents at work', '{0} agentes trabalhando', '{0} 个代理在工作'],
  thinking: ['thinking for {0}', 'pensando há {0}', '已思考{0}'],
  othersNeedYou: ['+{0} waiting', '+{0} esperando', '另有 {0} 个需要你'],
  hasFinished: ['{0} has finished', '{0} terminou', '{0} 已完成'],
  othersBusy: ['{0} more busy', 'mais {0} em andamento', '另有 {0} 个在工作'],
  shortContext: ['ctx {0}%', 'ctx {0}%', '上下文 {0}%'],
  fast: ['fast', 'rápido', '快速'],

  // Groups.
  needsYouGroup: ['Needs you', 'Precisam de você', '需要你处理'],
  readyGroup: ['Ready', 'Prontas', '就绪'],
  workingGroup: ['Working', 'Trabalhando', '工作中'],
  snoozedGroup: ['Snoozed', 'Adiadas', '稍后提醒'],
  sandboxesGroup: ['In sandboxes', 'Em sandboxes', '沙盒中'],
  elsewhereGroup: ['On other machines', 'Em outras máquinas', '其他机器上'],
  usageGroup: ['Usage', 'Uso', '用量'],
  resetsIn: ['resets in {0}', 'renova em {0}', '{0}后重置'],
  asOf: ['{0} ago', 'há {0}', '{0}前'],
  more: ['{0} more', 'Mais {0}', '另有 {0} 个'],
  longReady: ['{0} ready for over {1}', 'Prontas há mais de {1}: {0}', '{0} 个已就绪超过{1}'],
  noSessions: ['No sessions', 'Nenhuma sessão', '没有会话'],
  allDismissed: ['All sessions are dismissed until they change', 'Todas as sessões foram dispensadas até mudarem', '所有会话均已忽略，状态变化后会再次显示'],
  startOne: ['Run claude or another agent in a terminal and it appears here', 'Execute claude ou outro agente em um terminal e a sessão aparece aqui', '在终端运行 claude 或其他代理，会话就会显示在这里'],
  installFirst: ['Hooks are not installed yet: run claudebar install (from a clone, npm start -- install)', 'Os hooks ainda não foram instalados: execute claudebar install (em um clone, npm start -- install)', '尚未安装钩子：请运行 claudebar install（在源码目录中运行 npm start -- install）'],

  // Actions.
  next: ['Go to the next session', 'Ir para a próxima sessão', '前往下一个会话'],
  nothingNext: ['No session needs you', 'Nenhuma sessão precisa de você', '没有会话需要你处理'],
  triage: ['Manage sessions', 'Gerenciar sessões', '管理会话'],
  dismiss: ['Dismiss', 'Dispensar', '忽略'],
  markUnread: ['Mark as unread', 'Marcar como não lida', '标为未读'],
  snooze: ['Snooze for {0}', 'Adiar por {0}', '{0}后再提醒'],
  wake: ['End the snooze', 'Cancelar o adiamento', '取消稍后提醒'],
  rename: ['Rename…', 'Renomear…', '重命名…'],
  renamePrompt: ['Name for this project (empty to reset):', 'Nome deste projeto (vazio para restaurar):', '项目名称（留空则恢复）：'],
  clearErrors: ['Clear errors', 'Limpar erros', '清除错误'],
  restore: ['Show {0} dismissed', 'Mostrar dispensadas: {0}', '显示 {0} 个已忽略的会话'],
  clearAll: ['Clear all', 'Limpar tudo', '全部清除'],
  newSession: ['New session', 'Nova sessão', '新建会话'],
  agentIn: ['{0} in {1}', '{0} em {1}', '{0}：{1}'],
  soundsOff: ['Sounds are off', 'Sons desativados', '声音已关闭'],
  soundsOn: ['Sounds are on', 'Sons ativados', '声音已开启'],
  releaseNotes: ['Read the release notes', 'Ler as notas da versão', '查看更新说明'],
  copyUpdate: ['Copy the update command', 'Copiar o comando de atualização', '复制更新命令'],
  watchKeys: ['↑↓ move,⏎ focus,n next,u unread,s snooze,r rename,d dismiss,z restore,e clear errors,+ new,q quit', '↑↓ mover,⏎ focar,n próxima,u não lida,s adiar,r renomear,d dispensar,z restaurar,e limpar erros,+ nova,q sair', '↑↓ 移动,⏎ 前往,n 下一个,u 未读,s 稍后提醒,r 重命名,d 忽略,z 恢复,e 清除错误,+ 新建,q 退出'],

  // Settings.
  settings: ['Settings', 'Configurações', '设置'],
  BAR_STYLE: ['Menu bar', 'Barra de menus', '菜单栏'],
  BAR_THEME: ['Theme', 'Tema', '主题'],
  BAR_LANGUAGE: ['Language', 'Idioma', '语言'],
  BAR_SHOW_WORKING: ['Count working sessions', 'Contar sessões em andamento', '统计工作中的会话'],
  HIDE_DETAILS: ['Hide titles and commands', 'Ocultar títulos e comandos', '隐藏标题和命令'],
  ALERT_NOTIFICATIONS: ['Notifications', 'Notificações', '通知'],
  ALERT_ON_FINISH: ['Alert when a session finishes', 'Avisar quando uma sessão terminar', '会话完成时提醒'],
  ALERT_REMINDER_MINUTES: ['Remind while blocked', 'Lembrar enquanto bloqueada', '阻塞时重复提醒'],
  IDLE_ESCALATE_MINUTES: ['Escalate unseen sessions', 'Priorizar sessões não vistas', '提升未查看的会话'],
  never: ['Never', 'Nunca', '从不'],
  detailed: ['Counts', 'Contagens', '计数'],
  minimal: ['Minimal', 'Mínima', '极简'],
  lights: ['Lights', 'Luzes', '指示灯'],
  pixel: ['Pixel picture', 'Imagem em pixels', '像素图'],
  auto: ['Automatic', 'Automático', '自动'],
  ownName: ['English', 'Português', '中文'],

  // The floating board.
  oneNeedy: ['1 needs you', '1 precisa de você', '1 个需要你处理'],
  countNeedy: ['{0} need you', '{0} precisam de você', '{0} 个需要你处理'],
  countReady: ['{0} ready', 'Prontas: {0}', '{0} 个就绪'],
  countWorking: ['{0} working', 'Trabalhando: {0}', '{0} 个工作中'],
  compact: ['Compact', 'Compacto', '紧凑'],
  appearance: ['Light or dark', 'Claro ou escuro', '浅色或深色'],
  popOut: ['Keep on top', 'Manter no topo', '置顶显示'],
  poppedOut: ['The board is in its own window. Keep this tab open.', 'O painel está em sua própria janela. Mantenha esta aba aberta.', '看板已在独立窗口中显示，请保持此标签页打开。'],
  lost: ['Connection lost, so this board is out of date. Trying again…', 'Conexão perdida: este painel está desatualizado. Tentando de novo…', '连接已断开，看板不是最新状态。正在重试…'],
  refused: ['This link no longer works. For a new one, run claudebar open --phone.', 'Este link não funciona mais. Para obter outro, execute claudebar open --phone.', '此链接已失效。请运行 claudebar open --phone 获取新链接。'],
  viewOnly: ['View only', 'Somente leitura', '仅查看'],
  pageKeys: ['c compact,t light or dark,p on top', 'c compacto,t claro ou escuro,p no topo', 'c 紧凑,t 浅色或深色,p 置顶'],

  // Alerts.
  severalNeedYou: ['{0} sessions need you', '{0} sessões precisam de você', '{0} 个会话需要你处理'],
  severalFinished: ['{0} sessions have finished', '{0} sessões terminaram', '{0} 个会话已完成'],
  show: ['Show', 'Mostrar', '显示'],
} satisfies Record<string, [en: string, pt: string, zh: string]>;

export type Word = keyof typeof WORDS;
export type Translate = (word: Word, ...values: (string | number)[]) => string;

export function translator(language: Language): Translate {
  const column = LANGUAGES.indexOf(language);
  return (word, ...values) => {
    const text = WORDS[word][column] ?? '';
    return values.length > 0
      ? text.replace(/\{(\d)\}/g, (_, index: string) => String(values[Number(index)]))
      : text;
  };
}
