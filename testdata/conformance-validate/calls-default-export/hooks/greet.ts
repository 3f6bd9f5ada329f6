export default function ($) {
  $.ui.log('hello')
}
