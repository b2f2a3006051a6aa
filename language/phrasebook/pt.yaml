# Model-translated. No native speaker has checked it.
name: Portuguese
script: latin
letters: ãõ
common: os uma um por para que quanto qual como onde quando é está este esta isto isso esse essa tem
  vocês você quero queria posso pode com de da não sim muito mais mas favor custa custam frete tamanho
  preciso falar bom boa dia meu
this: este esta isto estes estas esse essa isso esses essas deste desta desse dessa disso
requests:
  price: quanto custa, quanto é, quanto fica, quanto sai, qual o valor, preço, preços
  buy: quero comprar, vou levar, fico com, como pago
  person: falar com uma pessoa, falar com alguém, atendente, um humano
  hello: olá, oi, bom dia, boa tarde, boa noite
  thanks: obrigado, obrigada
  stop: parar, sair
replies:
  notice: Resposta gerada pelo assistente de IA da loja
  price: 'Preço: {total}.'
  option: 'Opção:'
  choose: 'Antes de fazer o pedido, escolha uma opção:'
  extras: Impostos ou frete podem ser acrescentados no pagamento.
  order: 'Faça o pedido na loja online:'
  hello: Olá! Sou o assistente de IA da loja. Como posso ajudar?
  welcome: De nada!
  which: A qual produto se refere?
  missing: Desculpe, não encontrei esse produto.
  unclear: Desculpe, não entendi.
  hint: Pode perguntar um preço ou pedir para falar com uma pessoa.
  handoff: Passei esta conversa para a nossa equipe.
  back: 'A equipe volta (horário da loja):'
  attachment: Recebido. Só consigo ler texto.
  follow_up: Ainda tem interesse? Responda STOP para não receber lembretes.
  opted_out: Certo, não haverá mais lembretes.
